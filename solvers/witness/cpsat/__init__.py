"""The second engine for panels, on OR-Tools CP-SAT.

It shares no constraint with the SAT engine and is built on other ideas (a circuit for the line, a
spanning forest for regions, sums for pieces), so that each engine checks the other.
"""
