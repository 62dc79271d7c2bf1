"""The odds of a lifetime of play, from an exact law or from the best sample at hand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import asdict

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_GAMES, parse_count, whole_number
from oial_dist.base.record import RunRecord
from oial_dist.base.safe_text import printable
from oial_dist.games import Variant
from oial_dist.history.selection import warn_of_failed_audits
from oial_dist.present.binning import table_rows
from oial_dist.present.terminal import note
from oial_dist.sampling.laws import known_law
from oial_dist.stats.intervals import win_interval
from oial_dist.stats.lifetime import Habit, LifetimeOdds
from oial_dist.store import Store
from oial_dist.studies.protocol import Estimated, Sample
from oial_dist.studies.registry import Unknown, study_of
from oial_dist.studies.sweep import run_or_sweep

# A point with three digits after it may be a separator of thousands.
_DECIMAL = re.compile(r"0?\.[0-9]{1,9}|[0-9]{1,15}\.(?![0-9]{3}$)[0-9]{1,9}")


class Source(Struct, frozen=True):
    run_id: str
    seed: int
    games: int
    checksum: str | None
    undecided: int = 0
    is_guided: bool = False  # Whether the games are those of `oial rare`.


class Rung(Struct, frozen=True):
    score: int
    share: float | None  # Unknown only where `oial rare` was not asked for it.
    or_better: float
    or_better_interval: tuple[float, float]
    or_better_fraction: str | None
    chance: float | None
    chance_interval: tuple[float, float]


class Odds(LifetimeOdds, frozen=True):
    rules: config.NamedRules
    label: str
    target: int
    source: Source | None  # None for a law.
    win_rate: float
    win_interval: tuple[float, float]
    habit: Habit
    ladder: list[Rung]


def parse_habit(per_week: object, years: object, wins: object) -> Habit:
    pace = _amount("--per-week", per_week), _amount("--years", years)
    habit = Habit.of(*pace, parse_count("--wins", printable(str(wins))))
    if not 1 <= habit.games <= MAX_GAMES:
        raise InputError(f"--per-week {per_week} --years {years}: that must come to between 1 and 10^15 games.")
    if habit.wins > habit.games:
        raise InputError(f"--wins {wins}: that is more than the {habit.games:,} games played in that time.")
    return habit


def _amount(flag: str, given: object) -> float:
    written = str(given)
    amount = float(written) if isinstance(given, float) or _DECIMAL.fullmatch(written.strip()) else whole_number(given)
    if amount is None or not 0 < amount <= MAX_GAMES:
        raise InputError(f"{flag} {printable(written)}: give a number above 0, such as 7 or 0.5.")
    return amount


@dataclass(frozen=True)
class Counted:
    """Games by score, and the run that played them. A law needs none."""

    variant: Variant
    histogram: Mapping[int, int]
    source: Source | None = None
    sample: Sample | None = None

    def rungs(self, target: int) -> Sequence[int]:
        """Best first: a short scale whole, or else the target and the worst score of each row of the histogram."""
        if (variant := self.variant).has_few_scores:
            return variant.scale
        worst = (
            scores[0 if variant.higher_is_better else -1] for scores in table_rows(self.histogram, variant, target)
        )
        return sorted({target, *worst}, key=variant.scale.index)

    def count_games(self) -> int:
        return self.source.games if self.source else sum(self.histogram.values())

    def rung(self, score: int, habit: Habit) -> Rung:
        total, undecided = self.count_games(), self.source.undecided if self.source else 0
        hits = total if score == self.variant.scale[-1] else self.variant.count_wins(self.histogram, score)
        rate = hits / total
        if self.sample is None or self.variant.why_impossible(score) or score == self.variant.scale[-1]:
            interval = rate, rate
        elif self.sample.target == score:  # The run may have stopped at a win, which its own interval allows for.
            interval = self.sample.win_interval
        else:
            interval = win_interval(hits, total, undecided=undecided)
        outlook, exactly = habit.outlook(rate, interval), None if self.source else str(Fraction(hits, total))
        share = self.histogram.get(score, 0) / total
        return Rung(score, share, rate, interval, exactly, outlook.chance, outlook.chance_interval)


@dataclass(frozen=True)
class Guided:
    """What `oial rare` found."""

    estimated: Estimated
    source: Source

    def rungs(self, target: int) -> Sequence[int]:
        return sorted(self.estimated.chances, key=self.estimated.variant.scale.index)

    def rung(self, score: int, habit: Habit) -> Rung:
        share, rate, interval = self.estimated.chances[score]
        outlook = habit.outlook(rate, interval)
        return Rung(score, share, rate, interval, None, outlook.chance, outlook.chance_interval)


def odds(
    habit: Habit, run: str | None, overrides: Sequence[str], config_dir: config.ConfigDir, show_progress: bool = True
) -> Odds:
    """For a past run, or else for the rules that the overrides give."""
    if run is None:
        settings, evidence = _of_rules(habit, overrides, config_dir, show_progress)
    else:
        settings, evidence = _of_run(run, overrides, config_dir)
    win = evidence.rung(settings.target, habit)
    return Odds(
        **asdict(habit.outlook(win.or_better, win.or_better_interval)),
        rules=settings.rules,
        label=settings.label,
        target=settings.target,
        source=evidence.source,
        win_rate=win.or_better,
        win_interval=win.or_better_interval,
        habit=habit,
        ladder=[evidence.rung(score, habit) for score in evidence.rungs(settings.target)],
    )


def _of_rules(
    habit: Habit, overrides: Sequence[str], config_dir: config.ConfigDir, show_progress: bool
) -> tuple[config.Settings, Counted | Guided]:
    settings = config.load(overrides, config_dir)
    store = Store(settings.store, note)
    if law := known_law(settings.variant, store):
        config.refuse_unused(overrides, "odds that are known exactly", *config.RULES, "target")
        return settings, Counted(settings.variant, law)
    if not settings.was_given("games") and not settings.until:
        fitting = [
            evidence
            for record in store.list_runs()
            for evidence in _all_in(record, settings)
            if evidence.source and (not settings.was_given("seed") or evidence.source.seed == settings.seed)
            if not store.failed_audits([record.run_id])
        ]
        # Runs of one seed share their deals, so the largest is taken and none are pooled.
        largest = max((one for one in fitting if isinstance(one, Counted)), key=Counted.count_games, default=None)
        if rivals := [one for one in fitting if one is largest or isinstance(one, Guided)]:
            widths = [_width(one.rung(settings.target, habit)) for one in rivals]
            return settings, rivals[widths.index(min(widths))]
        note(f"The store has no run of {settings.label}, so {settings.games:,} games are played now.")
    played = run_or_sweep(
        config.load_sweep(overrides, config_dir, multirun=False), show_progress=show_progress
    ).run.record
    return settings, next(_evidence_in(played, settings.variant))


def _width(win: Rung) -> float:
    low, high = win.or_better_interval
    return 1 - low / high if high else 0.0


def _of_run(
    name: str, overrides: Sequence[str], config_dir: config.ConfigDir
) -> tuple[config.Settings, Counted | Guided]:
    # A target can be checked only once the run's rules are known.
    places = config.load([*overrides, "target=null"], config_dir)
    if clash := next(filter(places.was_given, ("rules", "games", "seed", "until")), None):
        raise InputError(f"{clash}: a past run has its own. Give either the run or {clash}=.")
    config.refuse_unused(overrides, "the odds of a past run", "target")
    store = Store(places.store, note)
    record = store.load_run(name)
    warn_of_failed_audits(store, [record])
    if record.result is None:
        raise InputError(f"run {record.run_id} has no result, since its status is {record.status}.")
    if isinstance(study := study_of(record), Unknown):
        raise InputError(f"run {record.run_id}: {study.reason}.")
    if len(targets := [one.target for one in study.samples()] + [one.target for one in study.estimates()]) != 1:
        raise InputError(
            f"{record.run_id} is of the kind {record.kind}, and odds are for one variant. "
            "Give a run, a rare estimate or an exact count, or rules= for the largest sample of those rules."
        )
    # Validated first, since the name of a file among a run's rules would be run.
    rules = config.NamedRules.from_dict(record.config["rules"])
    settings = config.load([*config.rules_words(rules.to_dict()), *overrides], config_dir)
    if not settings.was_given("target"):
        settings = replace(settings, target=targets[0])
    if law := known_law(settings.variant, store):
        return settings, Counted(settings.variant, law)
    for evidence in _all_in(record, settings):
        return settings, evidence
    raise InputError(f"run {record.run_id} has no reliable estimate for target={settings.target}.")


def _all_in(record: RunRecord, settings: config.Settings) -> Iterator[Counted | Guided]:
    yield from _evidence_in(record, settings.variant)
    for found in study_of(record).estimates() if record.result else ():
        if found.variant == settings.variant and settings.target in found.chances:
            yield Guided(found, Source(record.run_id, found.seed, found.games, found.checksum, is_guided=True))


def _evidence_in(record: RunRecord, variant: Variant) -> Iterator[Counted]:
    for sample in study_of(record).samples() if record.result else ():
        if sample.variant != variant:
            continue
        if sample.seed is None:
            yield Counted(variant, sample.histogram)
        else:
            games = sum(sample.histogram.values()) + sample.undecided
            source = Source(record.run_id, sample.seed, games, sample.checksum, sample.undecided)
            yield Counted(variant, sample.histogram, source, sample)
