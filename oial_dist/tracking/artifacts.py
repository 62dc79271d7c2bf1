"""Making a run's files. A plot that fails never costs the result."""

from collections.abc import Callable
from contextlib import suppress

from oial_dist.base.record import MlflowView
from oial_dist.store.run_folder import RunFolder


def make_artifacts(view: MlflowView, is_wanted: Callable[[str], bool], note: Callable[[str], None]) -> dict[str, bytes]:
    """Those that can be made."""
    made = {}
    for name, make in view.artifacts.items():
        try:
            if is_wanted(name):
                made[name] = make()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(".:")
            note(f"{name} could not be made ({cause}). The result is unharmed, and `oial sync` tries again.")
    return made


def complete_artifacts(folder: RunFolder, view: MlflowView, note: Callable[[str], None], mend: bool) -> None:
    """Make those that a large sweep put off. Without `mend`, a damaged run is left as it is, for an audit to find."""
    sound, problems = folder.artifacts()
    if (mend or not problems) and (made := make_artifacts(view, lambda name: name not in sound, note)):
        with suppress(OSError):  # The store may be read-only.
            folder.save_artifacts(sound | made)
