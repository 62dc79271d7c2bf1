"""What the original study's programs did, slips included. It reproduces their published table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from oial_dist.base.errors import InputError
from oial_dist.cards import Card
from oial_dist.games.accordion.rules import Rules, every_aim
from oial_dist.games.kernels import KERNEL_SPEEDS, Codes, Kernels, Scores
from oial_dist.games.steps import START, Move, Playthrough, Row, Step
from oial_dist.games.variant import Variant

if TYPE_CHECKING:
    from oial_dist.engines.sliced.pipeline import Pipeline
    from oial_dist.engines.sliced.stages import Buffer


@dataclass(frozen=True)
class Original(Rules, game="original"):
    """The original study's procedure makes every move, slips included, and counts one pile too many."""

    locked = ("match", "moves", "cascade")

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        return Playthrough.counting_piles(self._steps(cards), empty_piles=1)

    def score(self, cards: Sequence[Card]) -> int:
        return self.play(cards).score

    def _steps(self, cards: Sequence[Card]) -> Iterator[Step]:
        last = START
        for card in cards:
            yield (last := last.with_card(card))
            while move := self._first_move(range(len(last.row) - 1), last.row):
                yield (last := self.after(last, move))
            position = 0
            while position < len(last.row):
                if found := self._first_move(range(position + 1, len(last.row)), last.row):
                    # The slip: the pile at `position` moves, not the one that matched.
                    yield (last := _misplace(last, Move(position, found.target)))
                position += 1

    def _first_move(self, sources: range, row: Row) -> Move | None:
        moves = self.moves_of(sources, row)
        options = [move for move in moves if move.source == moves[0].source]
        return options[-1 if self.prefer == "far" else 0] if options else None

    def checked(self) -> Self:
        if (variant := super().checked()).prefer == "random":
            raise InputError("rules.prefer=random: game=original takes prefer=near or prefer=far.")
        return variant

    @property
    def scores(self) -> range:
        return range(1, self.deck.size + 2)

    def why_impossible(self, target: int) -> str | None:
        if target <= 1:
            return "the original procedure counts an empty pile, so its lowest score is 2"
        return self.why_too_few(target - 1)

    @classmethod
    def suspects(cls, claimed: Variant) -> list[Variant]:
        aims = every_aim() if isinstance(claimed, Rules) else []
        return [cls(claimed.deck, reach, prefer=prefer) for reach, prefer in aims if prefer != "random"]

    @property
    def kernels(self) -> "_OriginalKernels":
        return _OriginalKernels(self)


class _OriginalKernels(Kernels[Original]):
    speeds = KERNEL_SPEEDS

    def scalar(self, decks: Codes, seed: int, first_index: int) -> Scores:
        from oial_dist.games.original.scalar import score_original

        return score_original(self.variant, decks)

    def sliced(self, pipeline: "Pipeline") -> "Buffer":
        from oial_dist.games.accordion.sliced.preference import specialise
        from oial_dist.games.original.sliced import original

        return pipeline.add_game(original, specialise(self.variant), pipeline.dealt())


def _misplace(last: Step, move: Move) -> Step:
    """Put a pile on the target and remove its position, which loses the pile when it is its own target."""
    piles = list(last.row)
    piles[move.target] += piles[move.source]
    del piles[move.source]
    return Step(last.dealt, move, tuple(piles))
