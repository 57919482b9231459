"""`python -m shapecheck`."""

import sys

from shapecheck.cli.main import as_process

sys.exit(as_process())
