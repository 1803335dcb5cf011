"""The parts of `CountingEncoding`: its regions, and how it lays pieces and negatives."""
