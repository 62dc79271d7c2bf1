"""`python -m oial_dist` is the `oial` command."""

import sys

from oial_dist.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
