"""Series: rows of panels on one board, each a small change from the one before; and those that teach a rule."""
