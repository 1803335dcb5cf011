"""Puzzles for print: a book as a PDF, or each puzzle as its own picture."""
