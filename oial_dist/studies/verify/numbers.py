"""A verification's plan, and its result, which has a type for each method."""

from msgspec import Struct

from oial_dist.config import NamedRules
from oial_dist.stats.fit import Off, Verdict


class VerifyPlan(Struct, frozen=True):
    method: str
    implementation: str
    implementation_name: str
    implementation_version: str | None
    label: str
    rules: NamedRules | None  # None where every preset is checked.
    seed: int


class Checked(Struct, frozen=True, kw_only=True, tag_field="method"):
    implementation: str = ""
    rules: NamedRules | None = None
    seed: int = 0
    games: int
    undecided: int = 0  # Our own games, which are allowed for against a table, and not put to a program.
    verdict: Verdict
    mismatch_rate: float | None = None
    distance: float | None = None
    p_value: float | None = None
    diagnosis: str | None = None
    plays_like: list[str] | None = None  # The overrides that give its scores.


class LawCheck(Struct, frozen=True):
    cards: int
    games: int
    verdict: Verdict
    p_value: float
    distance: float


class Agreement(Struct, frozen=True):
    engines: tuple[str, ...]
    games: int  # Played on the two fastest engines.
    reference_games: int  # Played on all of them.
    mismatches: int
    fault: str | None  # The first one.
    rules: str = ""
    law: LawCheck | None = None


class OfEngines(Checked, frozen=True, tag="engines"):
    checks: list[Agreement]


class Mismatch(Struct, frozen=True):
    cards: list[str]
    theirs: int
    ours: int
    index: int | None = None  # None for a deal that was made up.


class OfProgram(Checked, frozen=True, tag="program"):
    won_games: int | None  # None where nothing wins.
    failure: str | None = None  # Why there are no scores to compare.
    mismatches: int | None = None
    first_mismatch: Mismatch | None = None
    shrunk: Mismatch | None = None
    scores: list[Off] = []


class BestFit(Struct, frozen=True):
    overrides: list[str]
    verdict: Verdict
    distance: float
    p_value: float
    expected: list[float]


class OfTable(Checked, frozen=True, tag="histogram"):
    our_games: int | None  # None against an exact law.
    distance_bound: float
    off: tuple[Off, ...]
    scores: list[Off]
    best_fit: BestFit | None
    foreign_scores: list[int] = []  # Those with games that are not on the game's scale.
    notes: tuple[str, ...] = ()  # A released field. Only stored runs have any, since a file in doubt is refused.


class OfOdds(Checked, frozen=True, tag="odds"):
    """Its `games` are ours, and there are none against an exact law."""

    published: str  # As it was written.
    published_rate: float
    published_rounding: tuple[float, float]
    published_error: float | None
    published_games: int | None
    target: int
    wins: int | None
    win_rate: float
    win_interval: tuple[float, float]
    games_to_pass: int | None  # None if the published sample is too small for a pass.


class DeckTest(Struct, frozen=True):
    test: str
    against_previous: bool  # Whether it looks at the step from each deck to the next.
    p_value: float  # Corrected for the number of tests.


class OfDecks(Checked, frozen=True, tag="decks"):
    decks: int
    distinct_decks: int
    tests: list[DeckTest]
    slip: str | None = None
    from_previous: bool = False  # The slip shows best if each shuffle is taken to start from the deck before.


VerifyResult = OfEngines | OfProgram | OfTable | OfOdds | OfDecks
