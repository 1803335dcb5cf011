"""Starting a command with its signals as a terminal would leave them."""

from __future__ import annotations

import os
import signal


def as_in_a_terminal() -> None:
    """A process group of its own that acts on Ctrl-C. A background job passes on a SIGINT that is ignored."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
