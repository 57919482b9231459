"""Helps to repair a rule: which guards its proof needs, and which further ones would give it a proof."""
