"""`python -m shapecheck`."""

import sys

from shapecheck.cli.main import main

sys.exit(main())
