"""Today's speed beside the first release's. The two take short turns, so that a busy machine slows them alike.

python3 run.py python benchmarks/first_release.py [small] [large] [regional] [corpus] [players] [counts] [packs]
"""

from __future__ import annotations

import gzip
import json
import sys
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from statistics import mean, median
from typing import Any

from checkouts import FIRST_RELEASE, Checkout, beside
from samples.corpus import FOLDER, site_cases

FOUR = "dots,breaks,squares,triangles"
SITE = FOLDER / "witnesspuzzles.jsonl.gz"
Timer = Callable[..., Any]


def race(old: Checkout, new: Checkout, size: int, symbols: str, turns: int, each_turn: int) -> None:
    """Print the times to make panels, with their certificates, fingerprints and JSON. The first ones count too."""
    with old.timer() as before, new.timer() as after:
        before("begin_pack", seed=1, size=size, symbols=symbols)
        after("begin_pack", seed=1, size=size, symbols=symbols, style="free")
        made: list[list[tuple[float, int]]] = [[], []]
        for _, (own, timer) in product(range(turns), zip(made, (before, after), strict=True)):
            own += timer("make", count=each_turn)
    print(f"{size}x{size} {symbols}, {turns * each_turn:,} panels")
    for name, own in zip((FIRST_RELEASE, "today"), made, strict=True):
        times, clues = [1000 * seconds for seconds, _ in own], mean(count for _, count in own)
        figures = f"mean {mean(times):,.2f} ms, median {median(times):,.2f}, slowest {max(times):,.0f}"
        print(f"  {name}: {figures}; {clues:.1f} clues")
    first, second = (sum(seconds for seconds, _ in own) for own in made)
    print(f"  {first / second:.2f} times as fast", flush=True)


def small(old: Checkout, new: Checkout) -> None:
    for size, turns, each_turn in (4, 100, 50), (7, 100, 10), (10, 100, 2), (20, 40, 1):
        race(old, new, size, FOUR, turns, each_turn)


def large(old: Checkout, new: Checkout) -> None:
    race(old, new, 40, FOUR, 20, 1)


def regional(old: Checkout, new: Checkout) -> None:
    for symbols in "squares,stars,pieces", f"{FOUR},stars,pieces":
        race(old, new, 7, symbols, 300, 1)


def decided(timers: Sequence[Timer], positions: Sequence[int], **options: Any) -> list[list[Any]]:
    """Return, for each timer, the seconds, the verdict and the count of each of these panels."""
    found: list[list[Any]] = [[] for _ in timers]
    for first, (own, timer) in product(range(0, len(positions), 10), zip(found, timers, strict=True)):
        own += timer("decide", positions=list(positions[first : first + 10]), **options)
    return found


def verify_file(old: Checkout, new: Checkout, path: Path) -> None:
    """Give each panel a second, and then ten seconds to those that stay undecided."""
    with old.timer() as before, new.timer() as after:
        (count,) = {timer("open_file", path=str(path)) for timer in (before, after)}
        print(f"{path.name}, {count:,} panels")
        found, verdicts = decided((before, after), range(count), timeout=1), []
        for name, timer, own in zip((FIRST_RELEASE, "today"), (before, after), found, strict=True):
            left = [position for position, (_, verdict, _) in enumerate(own) if verdict == "unknown"]
            later = dict(zip(left, decided([timer], left, timeout=10)[0], strict=True))
            verdicts.append([later.get(position, each)[1] for position, each in enumerate(own)])
            times = [seconds for seconds, _, _ in own]
            print(
                f"  {name}: {sum(times):.1f} s in all, median {median(times) * 1000:.2f} ms;"
                f" unknown: {len(left)} at 1 s, {verdicts[-1].count('unknown')} at 10 s",
                flush=True,
            )
    changed = [position for position, pair in enumerate(zip(*verdicts, strict=True)) if len({*pair} - {"unknown"}) > 1]
    print(f"  verdicts that changed: {changed or 'none'}")


def corpus(old: Checkout, new: Checkout) -> None:
    verify_file(old, new, SITE)


def players(old: Checkout, new: Checkout) -> None:
    with gzip.open(FOLDER / "windmill-players.jsonl.gz", "rt") as file:
        (codes := new.folder / "windmill-players.txt").write_text("\n".join(json.loads(row)["code"] for row in file))
    verify_file(old, new, codes)


def counts(old: Checkout, new: Checkout) -> None:
    positions = [position for position, case in enumerate(site_cases()) if case.count]
    with old.timer() as before, new.timer() as after:
        for timer in before, after:
            timer("open_file", path=str(SITE))
        found = decided((before, after), positions, timeout=60, max_solutions=200)
    seconds = [sum(each[0] for each in own) for own in found]
    changed = sum(one[2] != other[2] for one, other in zip(*found, strict=True))
    print(
        f"{len(positions):,} counts: {changed} differ; {seconds[0]:.1f} s by {FIRST_RELEASE}, {seconds[1]:.1f} s today"
    )


def packs(old: Checkout, new: Checkout) -> None:
    """Time whole commands: default packs on one core, and a large run on two."""
    for count, runs in (12, 15), (100, 9), (1000, 3):
        commands = [f"generate witness -n {count} --seed {seed} -o pack.jsonl --force" for seed in range(runs)]
        before, after = map(median, zip(*((old.seconds(each), new.seconds(each)) for each in commands), strict=True))
        print(f"{count:,} default panels: {before:.2f} s by {FIRST_RELEASE}, {after:.2f} s today", flush=True)
    command = f"generate witness -n 100000 --symbols {FOUR} --seed 1 --jobs 2 -o large.jsonl --force"
    first, before, second = (
        checkout.seconds(command + flags)
        for checkout, flags in ((new, " --style free"), (old, ""), (new, " --style free"))
    )
    print(
        f"100,000 panels on two cores: {before:.1f} s by {FIRST_RELEASE}, between {first:.1f} and {second:.1f} s today"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (small, large, regional, corpus, players, counts, packs)}
    with beside(FIRST_RELEASE) as checkouts:
        for name in sys.argv[1:] or parts:
            if name in ("corpus", "players", "counts") and not FOLDER.exists():
                print(f"{name}: the corpus is not here; set PUZZLESMITH_CORPUS to its folder")
            else:
                parts[name](*checkouts)
