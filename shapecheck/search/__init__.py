"""Guesses and models. Nothing here is trusted: the core checks a guess, and a model is replayed."""
