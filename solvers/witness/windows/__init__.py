"""A lean encoding for pruning plain panels: the lines that differ from a known one only within a window of cells."""
