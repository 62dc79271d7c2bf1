"""Write docs/findings.md from page.template and figures.json, after working out the parts that are named anew.

The parts are headline, sampled, rare, skill, deciding and patiences, or `all`. Other arguments are overrides, as for
`oial run`. A figure may name another part's, as `$name`.
"""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

import numpy as np
import skill
from deciding import deciding_tables
from matplotlib.figure import Figure
from patiences import patience_tables
from scipy.stats import binom
from tables import LONG_ODDS, Odds, interval, odds, odds_table, percent, table

import oial_dist
from oial_dist import Run
from oial_dist.present import rounding, text
from oial_dist.stats.intervals import win_interval

HERE = Path(__file__).parent
STUDY_PERCENT = {"2": 0.183, "3": 13.282, "4": 46.497, "5": 31.733, "6 or more": 8.305}
KELLER_ODDS = {"classic": 1543, "far_first": 2335}
READINGS = {
    "classic": "one or three back, the adjacent pile first (`classic`)",
    "far_first": "one or three back, the far pile first (`far_first`)",
    "greedy": "one or three back, thinking each turn through (`greedy`)",
    "within_three": "any of the three piles before (`within_three`)",
    "adjacent_only": "the adjacent pile only (`adjacent_only`)",
    "no_cascade": "only the card just dealt moves, once (`no_cascade`)",
}
LIFETIME_WEEKS = 40 * 52
BLUE = "#0072b2"

Figures = dict[str, object]


def plot_odds(title: str, runs: Mapping[str, Run], file: Path) -> None:
    won = {name: run for name, run in runs.items() if run.wins}
    figure = Figure(figsize=(8, 1.2 + 0.32 * len(won)), dpi=130, layout="constrained")
    axes = figure.subplots()
    for row, run in enumerate(won.values()):
        axes.plot(run.win_interval, [row, row], color=BLUE)
        axes.plot(run.win_rate, row, "o", color=BLUE)
        axes.text(1.01, row, odds(run), transform=axes.get_yaxis_transform(), va="center")
    axes.set(xscale="log", xlabel="chance of a win", ylim=(len(won) - 0.5, -0.5))
    axes.set_yticks(range(len(won)), list(won))
    axes.set_title(title, loc="left", fontweight="bold")
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.grid(color="#e6e9ed")
    figure.savefig(file, metadata={"Software": None})


def study_table(run: Run) -> str:
    ours = [run.histogram.get(score, 0) for score in range(2, 6)]
    ours.append(run.games - sum(ours))
    rows = [
        ["the study, 1,000,000 games", "0", *(f"{percent:.3f}%" for percent in STUDY_PERCENT.values()), "4.367"],
        [f"ours, {run.games:,} games", run.wins, *(f"{count / run.games:.3%}" for count in ours), f"{run.mean:.3f}"],
    ]
    return table(["score", "1", *STUDY_PERCENT, "mean"], rows)


def chance_of(wins: int, games: int, run: Run) -> str:
    ends = [100 * binom.sf(wins - 1, games, rate) for rate in run.win_interval]
    low, high = text.to_place(ends[0], -2, text.DOWN), text.to_place(ends[1], -2, text.UP)
    return "over 99.9%" if ends[0] > 99.9 else f"{low:.2f}% to {high:.2f}%"


def lifetime_table(run: Run) -> str:
    rows = []
    for per_week in (1, 3, 7, 21):
        games = per_week * LIFETIME_WEEKS
        chances = [chance_of(wins, games, run) for wins in (1, 3)]
        years = 1 / run.win_rate / per_week / 52
        rows.append([per_week, f"{games:,}", f"{games * run.win_rate:.1f}", *chances, f"{years:.1f}"])
    return table(
        ["games a week", "games", "wins to expect", "at least 1 win", "at least 3", "years between wins"], rows
    )


def reading(run: Odds) -> str:
    """The cells of a row."""
    chance = binom.sf(0, 7 * LIFETIME_WEEKS, run.win_rate)
    lifetime = "over 99.9%" if chance > 0.999 else text.chance(chance, 3 if chance > 0.1 else 2) if chance else ""
    return " | ".join([odds(run), lifetime, text.rounded(1 / run.win_rate / 7 / 52, 2) if chance else ""])


def headline_figures(overrides: Sequence[str]) -> Figures:
    found = oial_dist.rare("classic", overrides=["until.precision=0.01%", *overrides])
    worth = text.rounded(found.equivalent_games or 0, 2)
    figures = {"odds": odds(found), "interval": interval(found), "worth": worth, "checksum": found.checksum}
    figures["precision"] = text.share_as_typed(float(found.command.rpartition("until.precision=")[2].split()[0]))
    return {f"fine_{name}": figure for name, figure in figures.items()}


def rare_figures(overrides: Sequence[str], pictures: Path) -> Figures:
    figures, rows, rungs = Figures(), [], []
    for name in LONG_ODDS:
        found = oial_dist.rare(name, overrides=["until.precision=1%", *overrides])
        rows.append([f"`{name}`", f"{found.games:,}", odds(found), interval(found), f"`{found.checksum}`"])
        figures |= {f"{name}_odds": odds(found), f"{name}_interval": interval(found), f"{name}_reading": reading(found)}
    every_score = oial_dist.rare("classic", ladder=True, overrides=overrides)
    every_score.plot().savefig(pictures / "ladder.png", metadata={"Software": None})
    for rung in every_score.to_dict()["ladder"]:
        rungs.append([rung["score"], *rounding.odds(rung["share"], rung["share_interval"]), f"$with_{rung['score']}"])
    return figures | {
        "long_odds": table(["rules", "guided games", "odds", "95% interval", "checksum"], rows),
        "ladder": table(["piles", "odds", "95% interval", "games of the plain sample"], rungs),
        "ladder_checksum": every_score.checksum,
    }


def skill_tables(overrides: Sequence[str]) -> Figures:
    expert = oial_dist.run("expert", overrides=["games=1e6", *overrides])
    games, habits = 3 * expert.games, []
    for name, wins in skill.wins_by_habit(games, expert.seed).items():
        habits.append([name, f"{games:,}", f"{wins:,}", *rounding.odds(wins / games, win_interval(wins, games))])
    choices = []
    for name, turns in skill.expert_choices(max(5, expert.games // 1000), expert.seed).items():
        choices.append([name, f"{len(turns):,}", *(f"{share:.0%}" for share in np.mean(turns, axis=0))])
    small = []
    for ranks in (2, 3):
        players = {"rules.player": ["fixed", "greedy", "expert"]}
        runs = oial_dist.sweep(players, {"deck": {"ranks": ranks}}, overrides=["games=1e6", *overrides]).runs
        small.append([f"{ranks} ranks", *map(percent, runs), f"{skill.perfect_chance(ranks):.3%}"])
    return {
        "habits": table(["of the shortest rows, take", "games", "wins", "odds", "95% interval"], habits),
        "choices": table(["the expert takes", "turns at which it matters", "how often", "a blind pick would"], choices),
        "perfect": table(["deck", "fixed", "greedy", "expert", "perfect"], small),
    }


def as_lines(cards: Sequence[str]) -> str:
    return "\n".join(" ".join(cards[first : first + 13]) for first in range(0, 52, 13))


def sampled_figures(overrides: Sequence[str], pictures: Path) -> Figures:
    runs = oial_dist.sweep("findings", overrides=overrides).runs
    presets: dict[str, Run] = {}
    for run in runs:
        presets.setdefault(run.rules["name"], run)
    classic = presets["classic"]

    def differing_in(field: str) -> list[Run]:
        others = classic.rules.keys() - {field, "name"}
        return [run for run in runs if all(run.rules[other] == classic.rules[other] for other in others)]

    one_pack = [run for run in differing_in("deck") if run.rules["deck"]["packs"] == 1]
    by_reach = sorted(differing_in("reach"), key=lambda run: (len(run.rules["reach"]), run.rules["reach"]))
    ladders = {
        "skill": {run.rules["player"]: run for run in differing_in("player")},
        "reach": {", ".join(map(str, run.rules["reach"])): run for run in by_reach},
        "deck": {
            f"{4 * run.rules['deck']['ranks']} cards": run
            for run in sorted(one_pack, key=lambda run: run.rules["deck"]["ranks"])
        },
    }
    for name, title in (("skill", "Odds by player"), ("reach", "Odds by distances allowed"), ("deck", "Odds by deck")):
        plot_odds(title, ladders[name], pictures / f"{name}.png")
    classic.plot().savefig(pictures / "classic.png", metadata={"Software": None})
    win = oial_dist.play_deck(classic.best[0].index, seed=classic.seed)
    win.plot().savefig(pictures / "win.png", metadata={"Software": None})

    keller = [
        [f"`{name}`", f"1 in {his:,}", odds(presets[name]), interval(presets[name])]
        for name, his in KELLER_ODDS.items()
    ]
    readings = [
        [words, f"${name}_reading" if name in LONG_ODDS else reading(presets[name])] for name, words in READINGS.items()
    ]
    return dict(
        seed=classic.seed,
        games=f"{classic.games:,}",
        wins=f"{classic.wins:,}",
        odds=odds(classic),
        interval=interval(classic),
        mean=f"{classic.mean:.3f}",
        checksum=classic.checksum,
        lifetime=lifetime_table(classic),
        presets=odds_table("preset", {f"`{name}`": run for name, run in presets.items()}),
        skill=odds_table("player", ladders["skill"]),
        reach=odds_table("distances", ladders["reach"]),
        deck=odds_table("deck", ladders["deck"]),
        win_index=classic.best[0].index,
        win_cards=as_lines(win.cards),
        study=study_table(presets["original_published"]),
        study_checksum=presets["original_published"].checksum,
        wins_missed=f"{round(classic.win_rate * 7e8, -3):,.0f}",
        keller=table(["rules", "Keller", "ours", "our 95% interval"], keller),
        readings=table(["the rules, read as", "odds", "a win in 40 years", "years between wins"], readings),
        **{f"with_{score}": f"{classic.histogram.get(score, 0):,}" for score in range(1, 53)},
    )


def page_of(figures: Figures) -> str:
    once = Template((HERE / "page.template").read_text(encoding="utf-8")).substitute(figures)
    return Template(once).substitute(figures)


def make(words: Sequence[str], docs: Path) -> None:
    overrides, pictures = [word for word in words if "=" in word], docs / "findings"
    parts = {
        "headline": lambda: headline_figures(overrides),
        "sampled": lambda: sampled_figures(overrides, pictures),
        "rare": lambda: rare_figures(overrides, pictures),
        "skill": lambda: skill_tables(overrides),
        "deciding": lambda: deciding_tables(overrides),
        "patiences": lambda: patience_tables(oial_dist.sweep("patiences", overrides=overrides)),
    }
    if set(words) - {*overrides, *parts, "all"}:
        sys.exit(__doc__)
    pictures.mkdir(exist_ok=True)
    kept = pictures / "figures.json"
    figures = {} if "all" in words else json.loads(kept.read_text(encoding="utf-8"))
    for name in (name for name in parts if {name, "all"} & set(words)):
        figures |= parts[name]()
    kept.write_text(json.dumps(figures, ensure_ascii=False, indent=1, sort_keys=True) + "\n", encoding="utf-8")
    (docs / "findings.md").write_text(page_of(figures), encoding="utf-8")


if __name__ == "__main__":
    make(sys.argv[1:], HERE.parent)
