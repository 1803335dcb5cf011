"""The command line, the HTTP service and the studio. They only call the library."""

__all__: list[str] = []
