from oial_dist.base.commands import option
from oial_dist.studies.commands import StudyCommand

COMMAND = StudyCommand(
    "find what a game costs",
    examples=["games=1000"],
    options=[option("--power", type=int, default=2, help="of the score (default: 2)")],
)
