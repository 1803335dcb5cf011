"""What we know of English apart from any one puzzle: its words, numbers, units and comparisons."""
