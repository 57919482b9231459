"""What the tests of the cross-check share."""

import pytest

from shapecheck.errors import InputError
from shapecheck.fuzz.lowering import Lowering
from tests.kernel.support import TIMEOUT


def lowering():
    """Skips the test where MLIR's tools are missing."""
    try:
        return Lowering.find(TIMEOUT)
    except InputError as error:
        pytest.skip(error.cause)
