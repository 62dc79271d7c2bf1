"""The odds of a lifetime of play, from an exact law or from the best sample at hand."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct
from msgspec.structs import asdict

from oial_dist import config
from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_GAMES, parse_count, whole_number
from oial_dist.base.record import RunRecord
from oial_dist.base.safe_text import printable
from oial_dist.history.selection import findings_in, warn_of_failed_audits
from oial_dist.present.finding import Chance, Finding
from oial_dist.present.terminal import note
from oial_dist.sampling.laws import known_law
from oial_dist.stats.lifetime import Habit, LifetimeOdds
from oial_dist.store import Store
from oial_dist.studies.registry import Unknown, ask, study_of
from oial_dist.studies.request import Request
from oial_dist.studies.runner import conduct

# A point with three digits after it may be a separator of thousands.
_DECIMAL = re.compile(r"0?\.[0-9]{1,9}|[0-9]{1,15}\.(?![0-9]{3}$)[0-9]{1,9}")
_PURPOSE = "`oial odds`"


class Basis(Struct, frozen=True):
    """The run that the odds come from."""

    run_id: str
    seed: int
    games: int
    checksum: str | None
    undecided: int
    is_guided: bool  # Whether the games are those of `oial rare`.


class LifetimeChance(Chance, frozen=True, kw_only=True):
    chance: float | None
    chance_interval: tuple[float, float]


class Lifetime(LifetimeOdds, frozen=True):
    rules: config.NamedRules
    label: str
    target: int
    source: Basis | None  # None for a law.
    win_rate: float
    win_interval: tuple[float, float]
    habit: Habit
    ladder: list[LifetimeChance]


def parse_habit(per_week: object, years: object, wins: object) -> Habit:
    pace = _amount("per_week", per_week), _amount("years", years)
    habit = Habit.of(*pace, parse_count(argument("wins"), printable(str(wins))))
    if not 1 <= habit.games <= MAX_GAMES:
        given = f"{argument('per_week', per_week)} {argument('years', years)}"
        raise InputError(f"{given}: that must come to between 1 and 10^15 games.")
    if habit.wins > habit.games:
        raise InputError(f"{argument('wins', wins)}: that is more than the {habit.games:,} games played in that time.")
    return habit


def _amount(name: str, given: object) -> float:
    written = str(given)
    amount = float(written) if isinstance(given, float) or _DECIMAL.fullmatch(written.strip()) else whole_number(given)
    if amount is None or not 0 < amount <= MAX_GAMES:
        raise InputError(f"{argument(name, written)}: give a number above 0, such as 7 or 0.5.")
    return amount


def lifetime(
    habit: Habit,
    run: str | None,
    overrides: Sequence[config.Word],
    folder: config.ConfigDir,
    show_progress: bool = True,
) -> Lifetime:
    """For a past run, or else for the rules that the overrides give."""
    settings, found = _of_rules(overrides, folder, show_progress) if run is None else _of_run(run, overrides, folder)

    def in_a_lifetime(chance: Chance) -> LifetimeChance:
        outlook = habit.outlook(chance.or_better, chance.or_better_interval)
        return LifetimeChance(**asdict(chance), chance=outlook.chance, chance_interval=outlook.chance_interval)

    target = settings.require_target(_PURPOSE)
    win, sample = found.chance(target), (found.games, found.checksum, found.undecided, found.is_guided)
    return Lifetime(
        **asdict(habit.outlook(win.or_better, win.or_better_interval)),
        rules=settings.rules,
        label=settings.label,
        target=target,
        source=None if found.seed is None else Basis(found.run_id, found.seed, *sample),
        win_rate=win.or_better,
        win_interval=win.or_better_interval,
        habit=habit,
        ladder=list(map(in_a_lifetime, found.ladder(target))),
    )


def _of_rules(
    overrides: Sequence[config.Word], folder: config.ConfigDir, show_progress: bool
) -> tuple[config.Settings, Finding]:
    settings = config.load(overrides, folder)
    target, store = settings.require_target(_PURPOSE), Store(settings.store, note)
    if law := _law(settings, store):
        config.refuse_unused(overrides, "odds that are known exactly", *config.RULES, "target")
        return settings, law
    if not settings.was_given("games") and not settings.until:
        fitting = [
            found
            for record in store.list_runs()
            for found in _fitting_in(record, settings)
            if not found.is_exact and (not settings.was_given("seed") or found.seed == settings.seed)
            if not store.failed_audits([record.run_id])
        ]
        # Runs of one seed share their deals, so the largest is taken and none are pooled.
        plain = (one for one in fitting if not (one.is_guided or one.is_sequential))
        largest = max(plain, key=lambda one: one.games, default=None)
        if rivals := [one for one in fitting if one is largest or one.is_guided or one.is_sequential]:
            return settings, min(rivals, key=lambda one: _width(one.chance(target)))
        note(f"The store has no run of {settings.label}, so {settings.games:,} games are played now.")
    launch = ask(Request("run", overrides, config_dir=folder))
    conduct(launch, show_progress)
    return settings, launch.study.findings()[0]


def _width(win: Chance) -> float:
    low, high = win.or_better_interval
    return 1 - low / high if high else 0.0


def _of_run(name: str, overrides: Sequence[config.Word], folder: config.ConfigDir) -> tuple[config.Settings, Finding]:
    # A target can be checked only once the run's rules are known.
    places = config.load([*overrides, "target=null"], folder)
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
    if len(own := study.findings()) != 1:
        raise InputError(
            f"{record.run_id} is of the kind {record.kind}, and odds are for one variant. "
            "Give a run, a rare estimate or an exact count, or rules= for the largest sample of those rules."
        )
    rules, target = own[0].rules, config.given_target(own[0].variant, overrides, folder)
    settings = replace(places, rules=rules, changes=rules.changes, target=own[0].target if target is None else target)
    for found in filter(None, [_law(settings, store), *_fitting_in(record, settings)]):
        return settings, found
    raise InputError(f"run {record.run_id} has no reliable estimate for target={settings.target}.")


def _law(settings: config.Settings, store: Store) -> Finding | None:
    deals = known_law(settings.variant, store)
    return Finding.of_law(settings.rules, settings.label, deals, settings.target) if deals else None


def _fitting_in(record: RunRecord, settings: config.Settings) -> list[Finding]:
    """Those that tell the chance of the settings' win."""
    alike = (found for found in findings_in([record]) if found.variant == settings.variant)
    return [found for found in alike if not found.is_guided or settings.target in found.guided]
