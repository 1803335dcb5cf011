"""The parts of repairing that families build on."""
