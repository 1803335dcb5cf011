"""Reading bytes, JSON, tables and typed lines, with errors that name the place. It knows no family."""
