"""Drops each condition that a proof rests on, in turn, and looks for a test that then fails."""
