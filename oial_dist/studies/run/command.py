"""`oial run`."""

from oial_dist.base.commands import option
from oial_dist.studies.commands import StudyCommand

COMMAND = StudyCommand(
    "play many games of one variant, or sweep over several",
    examples=[
        "rules=classic games=1e9 seed=7",
        "rules.reach='[1,2]' until.wins=1000",
        "-m rules=classic,far_first rules.deck.ranks='range(4,14)' games=1e7",
        "--by 'classic dealt=42'",
        "sweep=skill",
        "--dry-run sweep=findings cluster.workers=64",
    ],
    options=[option("--by", metavar="VARIANT", help="also give the odds for each score of this on the same deals")],
    uses=("games", "rules.games", "seed", "target", "until"),
    sweeps=True,
    listed_at=1,
)
