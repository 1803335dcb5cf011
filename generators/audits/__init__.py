"""Checking a pack again, with no trust in what made it."""
