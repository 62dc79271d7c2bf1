"""Write docs/findings.html, from runs that take a few minutes. Arguments are overrides, as for `oial run`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import oial_dist

HOUSE_RULES = ["far_first", "coin_flip", "rightmost", "within_three", "skidoo", "suit_only", "piquet"]
PLAYERS = {"greedy": 3e5, "expert": 5e4, "hindsight": 3e3}
PATIENCES = ["clock", "frustration", "one_handed", "royal_marriage", "hit_or_miss"]
LONG_ODDS = "adjacent_only", "no_cascade"


def make(overrides: Sequence[str], docs: Path) -> None:
    def given(*words: str) -> list[str]:
        return [*words, *overrides]

    runs = [
        oial_dist.run("classic", overrides=given("games=1e9")),
        oial_dist.sweep({"rules": HOUSE_RULES}, overrides=given("games=3e6")),
        *(oial_dist.run(player, overrides=given(f"games={games:.0f}")) for player, games in PLAYERS.items()),
        oial_dist.sweep({"rules.deck.ranks": [2, 4, 6, 10, 12]}, overrides=given("games=1e6")),
        oial_dist.sweep({"rules": PATIENCES}, overrides=given("games=1e5")),
        *(oial_dist.rare(rules, overrides=given("until.precision=5%")) for rules in LONG_ODDS),
    ]
    oial_dist.audit(*runs, overrides=[word for word in overrides if word.startswith(("cluster", "engine"))])
    oial_dist.report(*runs, output=docs / "findings.html")


if __name__ == "__main__":
    make(sys.argv[1:], Path(__file__).parents[1])
