"""The doors to the library: the command line. No puzzle logic lives here."""

__all__: list[str] = []
