"""A record as MLflow is to show it, from its study's document and what the study has tracked."""

from collections.abc import Callable, Sequence
from functools import partial

from oial_dist.base.record import RESULT_TAG, VERDICT_MARKS, MlflowView, RunRecord
from oial_dist.games import Variant
from oial_dist.present.files import description, to_yaml
from oial_dist.studies.registry import study_of

_ENDINGS = {"failed": "✘ ERROR", "interrupted": "⚠ INTERRUPTED"}


def mlflow_view(record: RunRecord) -> MlflowView:
    study = study_of(record)
    asked, alarm = study.tracked_plan(), ": ".join(filter(None, [_ENDINGS.get(record.status), record.error]))
    params = {name: str(value) for name, value in asked.params.items() if value is not None}
    files: dict[str, Callable[[], bytes]] = {"config.yaml": partial(to_yaml, record.config)}
    files |= {name: source.encode for name, source in _sources_of(study.variants_with_code).items()}
    if record.result is None:
        tags = {name: tag for name, tag in {**asked.tags, RESULT_TAG: alarm}.items() if tag}
        return MlflowView(description(record.name, [], record, alarm), params, tags=tags, artifacts=files)
    document, found = study.document(), study.tracked_result()
    if not alarm and (verdict := document.verdict()):
        alarm = f"{VERDICT_MARKS[verdict.outcome]}: {verdict.cause}"
    tags = {
        name: tag for name, tag in {**asked.tags, RESULT_TAG: alarm or document.brief(), **found.tags}.items() if tag
    }
    metrics = {name: float(value) for name, value in found.metrics.items() if value is not None}
    facts = [(fact.label, str(fact.text)) for fact in document.facts_for("paper")]
    page = description(document.title, facts, record, alarm)
    return MlflowView(page, params, metrics, found.curves, tags, files | document.files())


def _sources_of(variants: Sequence[Variant]) -> dict[str, str]:
    """Two versions of one game are told apart by a number."""
    kept: dict[str, str] = {}
    functions = [variant.function for variant in variants if variant.function]
    for name, source in dict.fromkeys(item for function in functions for item in function.sources.items()):
        kept[f"{len(kept) + 1}_{name}" if name in kept else name] = source
    return kept
