"""Quicker ways to prune a plain panel: one line on a flat, whole board, with dots, breaks, squares and triangles."""
