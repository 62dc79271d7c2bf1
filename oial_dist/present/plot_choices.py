"""What a user may choose of a figure. Importing this does not import Matplotlib."""

from dataclasses import dataclass

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable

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
    title: str | None = None  # An empty one leaves the whole heading out.

    def __post_init__(self) -> None:
        for name, given in vars(self).items():
            if name != "histogram" and not isinstance(given, str | None):
                raise InputError(f"--{name} {given!r}: give text.")
        if self.y not in (None, *QUANTITIES):
            raise InputError(f"--y {printable(str(self.y))}: choose from {', '.join(QUANTITIES)}.")

    def allow(self, figure: str, *names: str) -> None:
        """Refuse any choice but these and the title. `figure` says what is being drawn."""
        for name, given in vars(self).items():
            if given not in (None, False) and name not in (*names, "title"):
                value, valid = "" if given is True else f" {printable(str(given))}", ", ".join([*names, "title"])
                raise InputError(f"--{name}{value}: that does not apply to {figure}. Its choices are: {valid}.")

    def heading(self, title: str, subtitle: str) -> tuple[str, str]:
        """From the figure's own two lines."""
        return ("", "") if self.title == "" else (self.title or title, subtitle)


AUTOMATIC = PlotChoices()
