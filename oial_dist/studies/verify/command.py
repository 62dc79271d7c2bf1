"""`oial verify`."""

from oial_dist.base.commands import option, switch
from oial_dist.studies.commands import StudyCommand

COMMAND = StudyCommand(
    "check our engines, an outside program, a table, published odds or a shuffle",
    examples=[
        "",
        "--program 'julia classic.jl' --name 'classic.jl 1.0'",
        "--histogram results.csv rules=far_first",
        "--histogram percentages.txt --games 1e6",
        "--histogram log.csv --columns game,score",
        "--program ./accordian --judge rules=uva127",
        "--odds '1 in 142' rules=one_handed",
        "--decks shuffled.txt",
    ],
    options=[
        option("--program", metavar="COMMAND", help="a shell command: a deck a line in, a score a line out"),
        option("--histogram", metavar="FILE", help="a table of games or percentages by score; - for stdin"),
        option("--odds", metavar="FIGURE", help="a published chance of a win, as in '1 in 142' or '0.385 +- 0.002'"),
        option("--decks", metavar="FILE", help="decks from a shuffle, to test its fairness; - for stdin"),
        option("--games", metavar="N", help="how many games to check, or how many a table or a figure without ± is of"),
        option("--columns", metavar="NAMES", help="the columns: score, games, share, cumulative, game, label, skip"),
        option("--timeout", metavar="SECONDS", type=float, help="for one run of the program (default: 60)"),
        switch("--judge", help="send the program decks as UVa 127 does: 26 cards a line, then #"),
        option("--name", help="the implementation's name and version, as in 'mysim 1.2'"),
    ],
    is_local=True,
    listed_at=200,
)
