"""When two nodes disagree: which of them is in doubt, and taking its games out of use.

A notice goes to the store first. Whoever next wants those series carries it out, should this process not live to.
"""

import socket
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

from oial_dist.base.errors import CheckError, MiscompiledError, OialError
from oial_dist.base.record import RunRecord
from oial_dist.cluster import Job
from oial_dist.cluster.spot_checks import DisagreementError, Testimony
from oial_dist.engines.machine import build_id
from oial_dist.games.function.code import Code
from oial_dist.series import Evidence, Piece, Series, play
from oial_dist.store import Store
from oial_dist.store.suspects import Notice, machine_of

_MOST_PASSES = 5
_RUNS_NAMED = 5
_ADVICE = "Take a faulty machine out of the cluster, and check what else it has played with `oial audit --all --full`."


class Disputes:
    """Those over the series of one run. Make it before reading their games."""

    def __init__(self, store: Store, keys: Collection[str], functions: Collection[Code] = ()) -> None:
        self._store, self._keys = store, keys
        self._functions = {code: _compiled_key(code.scorer) for code in functions}
        with store.failing_to("write to"):
            self._earlier = store.suspects.about([*keys, *self._functions.values()])
            for notice in self._earlier:
                if not notice.is_carried_out:
                    store.note(f"Earlier, {notice.reason} {_carry_out(store, notice)}")
        self._notice: Notice | None = None
        self._miscompiled = {key for notice in self._earlier for key in notice.keys} & {*self._functions.values()}
        for code, key in self._functions.items():
            if key in self._miscompiled:
                code.keep_to_python()

    def marked(self, job: Job) -> Job:
        return replace(job, is_doubted=any(one.key in notice.keys for notice in self._earlier for one in job.series))

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Goes inside the writer's context, so that no time passes between a disagreement and its notice."""
        try:
            yield
        except DisagreementError as error:
            functions = (code for series in error.series for code in series.functions if code in self._functions)
            games = [code.scorer for code in functions if self._functions[code] not in self._miscompiled]
            if games:  # If a machine is at fault, it will show again.
                raise MiscompiledError(f"games {error.span} came out otherwise when played again.", *games) from None
            machines = sorted({machine_of(side.node) for side in error.sides})
            self._notice = Notice(error.reason, sorted(self._keys), machines)
            with suppress(OSError):  # `settling` tries again.
                self._store.suspects.save(self._notice)
            raise

    @contextmanager
    def settling(self) -> Iterator[None]:
        """Goes around the writer's context, so that the last games of a faulty node go with the rest."""
        try:
            yield
        except DisagreementError as error:
            assert self._notice
            self._notice.machines, finding = _referee(error)
            try:
                self._store.suspects.save(self._notice)
                outcome = f"{_carry_out(self._store, self._notice)} Repeat the command to play them again."
            except (OSError, OialError) as failure:
                outcome = f"Its games could not be set aside, so audit any run that rests on them: {failure}"
            raise CheckError(f"{error.reason} {finding} {outcome} {_ADVICE}") from None

    def require_none_since(self, hosts: Iterable[str]) -> None:
        """Another driver may have found fault with a machine whose games this one had already taken."""
        known = {notice.notice_id for notice in self._earlier}
        with self._store.failing_to("read"):
            for notice in self._store.suspects.about(self._keys):
                if notice.notice_id not in known and notice.blames(hosts):
                    _carry_out(self._store, notice)
                    raise CheckError(f"in another run of the same games, {notice.reason} Repeat the command.")


def set_aside_compiled(store: Store, wanted: Iterable[Series], error: MiscompiledError) -> str:
    """Set aside these functions' games, under any fields and seed. Later runs then keep them to Python."""
    with store.failing_to("write to"):
        past = (one.series for record in store.list_runs() for one in _evidence_of(record))
        keys = {one.key for one in (*wanted, *past) if any(code.scorer in error.games for code in one.functions)}
        notice = Notice(str(error), sorted({*keys, *map(_compiled_key, error.games)}), None)
        store.suspects.save(notice)
        return _carry_out(store, notice, "The function's games so far")


def _carry_out(store: Store, notice: Notice, games: str = "") -> str:
    """Returns what was done, in words."""
    firsts: dict[str, int] = {}

    def is_suspect(piece: Piece) -> bool:
        return notice.blames([piece.host])

    for key in notice.keys & set(store.series_keys()):
        if suspects := list(filter(is_suspect, store.series_folder(key).inspect().pieces)):
            firsts[key] = min(piece.tally.span.start for piece in suspects)
    failed = _fail_audits(store, firsts, notice)
    for key in firsts:
        for _ in range(_MOST_PASSES):  # Another driver's compaction may bring some back.
            if not store.series_folder(key).move_out(is_suspect, f"{notice.folder}/{key}"):
                break
    notice.is_carried_out = True
    store.suspects.save(notice)
    whose = "all machines" if notice.machines is None else " and ".join(notice.machines)
    games = games or f"The games of {whose} in the run's series"
    told = f"{games} are set aside in {store.address(notice.folder)}."
    if failed:
        some = ", ".join([*failed[:_RUNS_NAMED], "..."] if len(failed) > _RUNS_NAMED else failed)
        told += f" Runs that rest on them are marked as failing their audit ({some}); `oial sync` tells MLflow."
    return told


def _referee(error: DisagreementError) -> tuple[list[str] | None, str]:
    """The machines in doubt, and why. Either side may be the wrong one, so the games are played here as well."""
    found, here = set(), socket.gethostname()
    try:
        for engine in {side.engine for side in error.sides}:
            for series in error.series:
                series.prepare(engine)
            found.add(Testimony.of(here, engine, play(error.series, error.span, engine)).fingerprint)
    except OialError:
        found = set()
    if len(found) > 1:
        return None, "The two engines disagree on the driver too, so the fault may be in an engine."
    # A machine cannot vouch for itself.
    cleared = [side for side in error.sides if side.fingerprint in found and machine_of(side.node) != here]
    machines = sorted({machine_of(side.node) for side in error.sides if side not in cleared})
    return machines, f"The driver agrees with node {cleared[0].node}." if cleared else "The driver can clear neither."


def _compiled_key(scorer: str) -> str:
    """In a notice it says that this build compiles the function wrongly."""
    return f"{scorer} {build_id()}"


def _evidence_of(record: RunRecord) -> list[Evidence]:
    with suppress(ValueError, KeyError, TypeError):  # It is of a kind that this version cannot read.
        return list(map(Evidence.from_dict, record.request.get("evidence", ())))
    return []


def _fail_audits(store: Store, firsts: Mapping[str, int], notice: Notice) -> list[str]:
    """Mark the runs whose results reach a series' first suspect game, and their sweeps, until a full audit."""

    def rests_on_them(record: RunRecord) -> bool:
        return any(one.games > firsts.get(one.series.key, one.games) for one in _evidence_of(record))

    records = [record for record in store.list_runs() if record.status == "finished"] if firsts else []
    tainted = {run_id for one in filter(rests_on_them, records) for run_id in (one.run_id, one.parent_id)}
    verdict = {
        "verdict": "fail",
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "replayed_share": None,
        "problems": f"It rests on games that were set aside after {notice.reason} Repeat its command, then audit it.",
        "unchecked": "none",
    }
    failed = [record.run_id for record in records if record.run_id in tainted]
    for run_id in failed:
        store.run_folder(run_id).save_audit(verdict)
    return failed
