"""`oial exact`."""

from oial_dist.studies.commands import StudyCommand

COMMAND = StudyCommand(
    "give exact odds, by playing every deal of a small deck or from a formula",
    examples=[
        "rules.deck.ranks=5 rules.deck.suits=2",
        "rules=hindsight rules.deck.ranks=4 rules.deck.suits=3",
        "rules=all_pairs",
    ],
    uses=("target",),
    listed_at=3,
)
