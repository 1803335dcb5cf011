"""Making a pack: many puzzles from one seed, with no repeats."""
