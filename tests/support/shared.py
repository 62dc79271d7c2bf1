"""Where the extended checks find reference data that is not part of the project."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("OIAL_REFERENCE_DATA", ROOT.parent / "shared"))
