"""Drawing that all families share."""
