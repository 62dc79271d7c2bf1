"""`oial race`."""

from oial_dist.base.commands import option
from oial_dist.studies.commands import ON, StudyCommand

COMMAND = StudyCommand(
    "find the best of many variants, and drop the others as soon as is safe",
    examples=[
        "rules.reach='[1,2],[1,3],[2,3]' rules.prefer=near,far",
        "--aim 1/365 rules.deck.ranks='range(4,14)' rules.deck.jokers=0,1,2",
        "--aim worst --top 3 until.margin=5% sweep=habits",
    ],
    options=[
        option("--aim", help="best (the default), worst, or odds to come nearest to, such as 1/365"),
        option("--top", metavar="K", type=int, help="how many winners to find (default: 1)"),
        ON,
    ],
    uses=("games", "rules.games", "seed", "target", "until.margin"),
    listed_at=3,
)
