"""Pages of other sizes and rules."""
