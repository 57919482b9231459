"""An element of a long chain of ops is computed by as long a chain of calls."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import wraps
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")

_STACK_BYTES = 256 << 20
_MAX_CALLS = 100_000


def on_deep_stack(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    @wraps(function)
    def call(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Returned:
        outcome: Future[_Returned] = Future()

        def work() -> None:
            try:
                outcome.set_result(function(*args, **kwargs))
            except BaseException as error:
                outcome.set_exception(error)

        usual_limit, usual_size = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
        sys.setrecursionlimit(_MAX_CALLS)
        try:
            thread = threading.Thread(target=work, daemon=True)
            thread.start()
            thread.join()
        finally:
            threading.stack_size(usual_size)
            sys.setrecursionlimit(usual_limit)
        return outcome.result()

    return call
