from tests.cli.conftest import shapecheck

__all__ = ["shapecheck"]
