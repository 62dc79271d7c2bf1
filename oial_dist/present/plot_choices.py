"""What a user may choose of a figure. Importing this does not import Matplotlib."""

from dataclasses import dataclass

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError

FORMATS = ("pdf", "svg", "png")
QUANTITIES = ("odds", "mean")


@dataclass(frozen=True)
class PlotChoices:
    """None leaves a choice to the figure."""

    x: str | None = None  # This and the next two are swept keys, with or without `rules.`.
    colour: str | None = None
    panel: str | None = None
    y: str | None = None  # One of `QUANTITIES`.
    histogram: bool = False
    effects: bool = False
    title: str | None = None  # An empty one leaves the whole heading out.

    def __post_init__(self) -> None:
        for name, given in vars(self).items():
            if name not in ("histogram", "effects") and not isinstance(given, str | None):
                raise InputError(f"{argument(name, repr(given))}: give text.")
        if self.y not in (None, *QUANTITIES):
            raise InputError(f"{argument('y', self.y)}: choose from {', '.join(QUANTITIES)}.")

    def allow(self, figure: str, *names: str) -> None:
        """Refuse any choice but these and the title. `figure` says what is being drawn."""
        for name, given in vars(self).items():
            if given not in (None, False) and name not in (*names, "title"):
                named, valid = argument(name, None if given is True else given), ", ".join([*names, "title"])
                raise InputError(f"{named}: that does not apply to {figure}. Its choices are: {valid}.")


AUTOMATIC = PlotChoices()
