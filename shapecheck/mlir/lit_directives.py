"""The directives of a lit test, joined, substituted and chosen as lit does it."""

from __future__ import annotations

import platform
import re
from collections.abc import Iterator

_DIRECTIVE = re.compile(r"\b(RUN:|DEFINE:|REDEFINE:|XFAIL:|UNSUPPORTED:|END\.\s*$)(.*)")
_CONDITION_TOKEN = re.compile(r"&&|\|\||[()!]|(?:\{\{.*?\}\}|[^\s()!&|])+")
# The last `%if` holds no other, so working backwards resolves nested ones from the inside out.
_BRANCH = r"%\{((?:%\{[\w:-]+\}|(?!%\}).)*)%\}"
_IF = re.compile(rf"%if (.*?)\s*{_BRANCH}(?:\s*%else\s*{_BRANCH})?")


def scripts(text: str) -> Iterator[tuple[int, str]]:
    """Each RUN line, with what DEFINE lines define put in, and each `%if` decided."""
    definitions: dict[str, str] = {}
    for line, keyword, value in _directives(text):
        if keyword == "RUN:":
            for name, meaning in reversed(definitions.items()):
                value = value.replace(name, meaning)
            yield line, _decided(value)
        elif keyword.endswith("DEFINE:"):
            name, _, meaning = value.partition("=")
            definitions[name.strip()] = meaning.strip()


def excuse(text: str) -> str | None:
    """Why lit would not hold the test against the compiler on this machine."""
    for _, keyword, value in _directives(text):
        if keyword in ("XFAIL:", "UNSUPPORTED:") and any(map(_holds, value.split(","))):
            return f"the test is marked {keyword} {value.strip()}"
    return None


def _directives(text: str) -> Iterator[tuple[int, str, str]]:
    """A backslash continues a line in the next directive. Only a definition gets a space in its place."""
    first, keyword, pending = 0, "", ""
    for number, line in enumerate(text.split("\n"), 1):
        if not (directive := _DIRECTIVE.search(line)):
            continue
        if directive[1].startswith("END"):
            break
        if not pending:
            first, keyword, pending = number, directive[1], directive[2].rstrip()
        elif keyword.endswith("DEFINE:"):
            pending = f"{pending[:-1].rstrip()} {directive[2].strip()}"
        else:
            pending = pending[:-1] + directive[2].rstrip()
        if not pending.endswith("\\"):
            yield first, keyword, pending
            pending = ""
    if pending:
        yield first, keyword, pending[:-1]


def _decided(script: str) -> str:
    for start in reversed([found.start() for found in re.finditer("%if ", script)]):
        if found := _IF.match(script, start):
            script = (
                script[:start] + (found[2] if _holds(found[1]) else found[3] or "") + script[found.end() :]
            )
    return script


def _holds(condition: str) -> bool:
    """`&&` binds tighter than `||`. A feature that only the test's own suite defines is absent."""
    # For each open bracket: whether an earlier alternative holds, whether this one does so far, and a `!`.
    levels = [[False, True, False]]
    tokens = _CONDITION_TOKEN.findall(condition)
    for token in tokens:
        level = levels[-1]
        if token == "(":
            levels.append([False, True, False])
        elif token == "!":
            level[2] = not level[2]
        elif token == "||":
            level[:2] = level[0] or level[1], True
        elif token != "&&":
            value = any(levels.pop()[:2]) if token == ")" and len(levels) > 1 else _is_feature(token)
            levels[-1][1:] = levels[-1][1] and value != levels[-1][2], False
    return bool(tokens) and any(levels[0][:2])


def _is_feature(name: str) -> bool:
    """Parts in double braces are patterns."""
    system, machine = platform.system().lower(), platform.machine()
    triple = f"{machine}-apple-darwin" if system == "darwin" else f"{machine}-unknown-{system}-gnu"
    parts = re.split(r"\{\{(.*?)\}\}", name)
    pattern = "".join(f"(?:{part})" if number % 2 else re.escape(part) for number, part in enumerate(parts))
    try:
        features = ("*", "true", "native", "shell", f"system-{system}", f"target={triple}", f"host={triple}")
        return any(re.fullmatch(pattern, feature) for feature in features)
    except re.error:
        return False
