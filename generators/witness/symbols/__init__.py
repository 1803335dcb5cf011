"""One module for each kind of clue, under the same name as in `puzzles`: how it is planted."""
