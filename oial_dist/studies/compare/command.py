"""`oial compare`."""

from oial_dist.base.commands import option, switch
from oial_dist.studies.commands import ON, StudyCommand

_VARIANTS = "two or more: a preset or a YAML or Python file, perhaps with fields, as in 'classic prefer=far'"

COMMAND = StudyCommand(
    "play variants on the same deals and test their differences",
    examples=[
        "classic far_first games=1e9",
        "classic far_first until.margin=2%",
        "classic greedy house_rules.yaml --all-pairs target=2",
        "classic 'classic reach=[1,2]' rules.deck.ranks=8",
        "oial-results/runs/r3fa9c1e07b2d/config.yaml",
    ],
    options=[
        option("variants", metavar="VARIANT", nargs="*", help=_VARIANTS),
        switch("--all-pairs", help="compare every pair, and not only each with the first"),
        ON,
    ],
    listed_at=2,
)
