"""Measurements of the built binary. docs/ gives the command for each."""
