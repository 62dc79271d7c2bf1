"""Commands that run somebody else's player."""

import shlex
import sys
from pathlib import Path


def outside_program(slips=""):
    return f"{shlex.join([sys.executable, '-S', str(Path(__file__).with_name('outside_program.py'))])} {slips}"
