"""Every benchmark, each beside its peer or baseline. It takes about three hours, and wants an idle machine.

python3 run.py bench [NAME…]

The peers that are packages are used if they are installed: reasoning-gym, xcover and schemathesis.
"""

from __future__ import annotations

import subprocess
import sys
import time
from pathlib import Path

NAMES = (
    *(
        "first_release",
        "generating",
        "designing",
        "verifying",
        "scaling",
        "riddling",
        "scoring",
        "reasoning",
        "mapping",
        "evolving",
    ),
    *("logic_grids", "world_building", "serving", "stopping", "fuzzing", "mutating", "forging", "largest"),
    *("effort", "books", "playing"),
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]).difference(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. They are: {', '.join(NAMES)}")
    failed = []
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}", flush=True)
        begun = time.perf_counter()
        failed += [name] * bool(subprocess.call([sys.executable, "-u", Path(__file__).with_name(f"{name}.py")]))
        print(f"({time.perf_counter() - begun:.0f} s)")
    sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
