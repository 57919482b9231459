"""An element of a long chain of ops is computed by as long a chain of calls."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")

_STACK_BYTES = 256 << 20
_MAX_CALLS = 100_000


class _DeepThread(threading.Thread):
    pass


def on_deep_stack(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    @wraps(function)
    def call(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Returned:
        if isinstance(threading.current_thread(), _DeepThread):
            return function(*args, **kwargs)
        returned: list[_Returned] = []
        raised: list[BaseException] = []

        def work() -> None:
            try:
                returned.append(function(*args, **kwargs))
            except BaseException as error:
                raised.append(error)

        usual_limit, usual_size = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
        sys.setrecursionlimit(_MAX_CALLS)
        try:
            thread = _DeepThread(target=work, daemon=True)
            thread.start()
            thread.join()
        finally:
            threading.stack_size(usual_size)
            sys.setrecursionlimit(usual_limit)
        if raised:
            raise raised.pop()
        return returned.pop()

    return call
