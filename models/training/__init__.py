"""Renders training cells, trains the classifier and exports it. See ../README.md."""
