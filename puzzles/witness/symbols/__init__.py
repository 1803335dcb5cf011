"""One module for each kind of clue: its data, rule, picture and words."""
