"""Checks a compilation pass by pass, from a saved log or a live compiler."""
