"""Figures for a paper."""

from pathlib import Path

from oial_dist.base.commands import option, switch
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.cli.command import Arguments, command, report
from oial_dist.cli.selecting import filters, history_of
from oial_dist.present.plot_choices import FORMATS, QUANTITIES, PlotChoices


@command(
    "draw a past run, or the odds of several, as PDF, SVG or PNG",
    option("runs", nargs="*", metavar="RUN", help="these runs, and the points of sweeps (default: all)"),
    option("-o", "--output", metavar="FILE", required=True, help="its ending gives the format: .pdf, .svg or .png"),
    option("--x", metavar="KEY", help="of a sweep: the key along the axis"),
    option("--colour", "--color", metavar="KEY", help="of a sweep: the key with a colour and marker for each value"),
    option("--panel", metavar="KEY", help="of a sweep: the key with a panel for each value"),
    option("--y", choices=QUANTITIES, help="of a sweep or a comparison: the odds of a win, or the mean score"),
    switch("--histogram", help="of a comparison: the histograms, one over another"),
    switch("--effects", help="of a sweep over a grid: which rule matters, and what each value does"),
    option("--title", metavar="TEXT", help="a title of your own"),
    switch("--no-title", help="leave the heading out, for a figure that has a caption"),
    filters,
    examples=[
        "r3fa9 --output odds.pdf",
        "r3fa9 --x deck.ranks --colour prefer --panel reach --no-title --output sweep.pdf",
        "r3fa9 rules.prefer=far --output far.pdf",
        "r3fa9 --y mean --title 'Piles left' --output mean.svg",
    ],
)
def plot(args: Arguments) -> None:
    target, named = Path(args.output).expanduser(), f"--output {printable(args.output)}"
    if (ending := target.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InputError(f"{named}: end the name in .pdf, .svg or .png.")
    if args.no_title and args.title:
        raise InputError("--no-title contradicts --title.")
    title = "" if args.no_title else args.title
    choices = PlotChoices(args.x, args.colour, args.panel, args.y, args.histogram, args.effects, title)

    from oial_dist.history.plotting import document_of
    from oial_dist.history.selection import warn_of_failed_audits
    from oial_dist.present import figures, terminal
    from oial_dist.store.output import save_output

    history = history_of(args, is_filtered=True)
    if not (records := history.records(args.runs)):
        raise InputError(history.why_empty())
    warn_of_failed_audits(history.store, records)
    figure = document_of(records).figure(choices)
    save_output(target, figures.picture(figure, ending), named)
    if ending != "svg" and (missing := figures.missing_letters(figure)):
        terminal.note(f"The font lacks {printable(missing, 20)}, so boxes stand in. An SVG can show any letter.")
    line = {"run_id": records[0].run_id, "run_ids": [one.run_id for one in records], "output": str(target)}
    report(args, lambda: [line], lambda: terminal.note(f"Wrote {target}"))
