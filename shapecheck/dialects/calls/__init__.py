"""Calls. One with a body is that body, and one without is seen from outside."""

DIALECTS = ("func.call", "util.call")
