"""`oial rare`."""

from oial_dist.base.commands import switch
from oial_dist.studies.commands import StudyCommand

COMMAND = StudyCommand(
    "estimate odds that are too long to sample, and find a deal that wins",
    examples=[
        "rules=adjacent_only",
        "rules=no_cascade until.precision=1% games=1e9",
        "--ladder rules=classic",
        "-m rules=adjacent_only rules.deck.ranks='range(8,14)'",
    ],
    options=[switch("--ladder", help="also estimate the chance of every score")],
    uses=("games", "seed", "target", "until"),
    sweeps=True,
    listed_at=4,
)
