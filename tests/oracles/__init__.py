"""Slow, plain ways to get the right answer, which share no model with the product."""
