"""Puzzles and files for the tests and the benchmarks."""
