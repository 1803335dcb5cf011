"""A user's text that would be markup if it were not escaped."""

MARKUP = '"><script>alert(1)</script>\x1b[2J\0'
