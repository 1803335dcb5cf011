"""The incremental SAT solver, and the building blocks of clauses."""
