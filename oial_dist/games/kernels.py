"""How the engines play a variant, and how fast. A game that has compiled code of its own derives from `Kernels`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, TypeAlias, TypeVar

from oial_dist.cards import MAX_CARDS, Card
from oial_dist.games.steps import Playthrough

if TYPE_CHECKING:  # `--help` reads the games' fields, and must not wait for NumPy.
    import numpy as np
    from numpy.typing import NDArray

    from oial_dist.engines.sliced.pipeline import Pipeline
    from oial_dist.engines.sliced.stages import Buffer
    from oial_dist.games.variant import Variant

Codes: TypeAlias = "NDArray[np.uint8]"  # A row of `Card.code` for each game.
Scores: TypeAlias = "NDArray[np.uint8 | np.uint16]"
Game_co = TypeVar("Game_co", bound="Variant", covariant=True)

# Games a second with 52 cards, on the low side, for a game that has both kinds of kernel and does not search.
KERNEL_SPEEDS = {"sliced": 1e7, "scalar": 4e5, "reference": 500.0}


class Kernels(Generic[Game_co]):
    """As they stand here, they play the variant's own Python on the compiled dealer's cards."""

    plays_sliced: ClassVar[bool] = True  # If not, the sliced engine only deals, and `scalar` plays.

    def __init__(self, variant: Game_co) -> None:
        self.variant = variant

    @property
    def speeds(self) -> Mapping[str, float]:
        """Rough games a second with 52 cards on each engine that can play, fastest first."""
        return {"scalar": 2e4, "reference": 2e3}

    def seconds(self, engine: str) -> float:
        """A guess at the time of one game, which sizes the first shards. Measurements do the rest."""
        return max(self.variant.cards_played / 52, 0.3) ** 2 / self.speeds[engine]

    def compiling(self, engine: str) -> Mapping[str, float]:
        """A guess at the seconds that each part takes to compile. Variants share the parts that have one name."""
        if engine == "sliced":
            own = {f"sliced {self.variant.identity()}": 0.4} if self.plays_sliced else {}
            return {"sliced": 2.0, f"sliced {self.variant.deck}": 0.9, **own}
        own = {} if type(self).scalar is Kernels.scalar else {f"scalar {self.scalar_name}": 3.0}
        return {"scalar": 2.5, **own} if engine == "scalar" else {}

    @property
    def scalar_name(self) -> str:
        """Equal for variants that one scalar kernel plays."""
        return self.variant.game

    def warning(self, engine: str) -> str | None:
        """What a user should know before this engine plays."""
        return None

    @property
    def stand_in(self) -> "Variant":
        """Rules on which to check an engine's dealing and tallying."""
        return self.variant

    def scalar(self, decks: Codes, seed: int, first_index: int) -> Scores:
        """The score of each row."""
        import numpy as np

        deals = enumerate((tuple(map(Card.from_code, row)) for row in decks.tolist()), first_index)
        return np.array([self.variant.reference_score(cards, seed, index) for index, cards in deals], np.uint16)

    def sliced(self, pipeline: "Pipeline") -> "Buffer":
        """Add the stage that plays these rules. Needed if `speeds` has the sliced engine."""
        raise NotImplementedError

    def endings(self, decks: Codes, seed: int, first_index: int) -> list[Playthrough] | None:
        """What `play` gives for each row, less the steps, from a kernel. None if no kernel knows the piles."""
        if self.variant.tableau.has_steps:
            return None
        return [Playthrough(score, (), ()) for score in self.score_decks(decks, seed, first_index).tolist()]

    def score_decks(self, decks: Codes, seed: int = 0, first_index: int = 0) -> Scores:
        """The scalar engine's score for each row, which may be shorter than a whole deal."""
        import numpy as np

        if not len(decks):
            return np.empty(0, np.uint8)
        if not 0 < decks.shape[1] <= self.variant.decks * MAX_CARDS or decks.max() > 63:
            raise ValueError("the kernels check no bounds, and these are not rows of card codes")
        # A writable, contiguous copy if need be: any other kind of array would be compiled for anew.
        return self.scalar(np.require(decks[:, self.variant.cut], np.uint8, ["C", "W"]), seed, first_index)

    def score(self, cards: Sequence[Card]) -> int:
        import numpy as np

        return int(self.score_decks(np.array([[card.code for card in cards]], np.uint8))[0])
