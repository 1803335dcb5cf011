"""Telling file formats apart, and converting puzzles between them."""
