"""Logic grids: riddles with named categories, a story, and clues that compare and combine."""
