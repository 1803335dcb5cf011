"""Run the same commands with another revision and with this checkout, and compare their bytes and their times.

python3 run.py python benchmarks/side_by_side.py REVISION [bytes] [times]
"""

from __future__ import annotations

import sys

from checkouts import Checkout, beside

EVERY_KIND = "dots,breaks,squares,stars,triangles,pieces,eliminators,negatives"
PANELS = (
    "-n 60",
    "-n 20 --size 6x5",
    "-n 2 --size 14x14 --symbols dots,breaks,squares,triangles",
    f"-n 4 --size 5x5 --symbols {EVERY_KIND}",
    "-n 6 --symbols dots,squares,triangles,eliminators",
    "-n 4 --symbols squares,stars,pieces,eliminators --rules windmill",
    "-n 4 --symbols dots,pieces,negatives --rules game",
    "-n 3 --size 3x3 --symbols stars",
    "-n 3 --size 3x3 --symbols pieces",
    "-n 4 --symbols squares,stars,breaks --colors 3",
    "-n 8 --size 5x5 --symmetry xy",
    "-n 8 --pillar",
    "-n 6 --board streets",
    "-n 6 --difficulty easy",
    "-n 4 --around sketch.txt",
    "-n 8 --spread length,turns --bins 2",
)
RIDDLES = ("-n 30", "-n 4 --sets 4", "-n 4 --level 3 --fewest", "-n 6 --level 4 --difficulty easy", "-n 3 --room")
NUMBERS = ("-n 4 --size 5x5", "-n 3 --size 4x4 --at-bound", "-n 2 --size 4x4 --naive")
REQUESTS = {"witness": PANELS, "riddle": RIDDLES, "polyomino": NUMBERS}
# Each writes to standard output, or to the file that it names.
COMMANDS = (
    *(
        f"generate {family} {options} --seed 1 -o {family}-{number}.jsonl"
        for family, requests in REQUESTS.items()
        for number, options in enumerate(requests)
    ),
    "generate --seed 2 -n 9 --ramp -o mixed.jsonl",
    "convert mixed.jsonl witness-4.jsonl witness-6.jsonl witness-10.jsonl --to dataset --traces",
    "convert witness-3.jsonl witness-5.jsonl witness-10.jsonl riddle-1.jsonl polyomino-0.jsonl --to text",
    "convert witness-3.jsonl witness-10.jsonl --to witnesspuzzles",
    "convert witness-3.jsonl witness-10.jsonl --to windmill --rules windmill",
    "convert mixed.jsonl panels.txt --strip",
    "convert panels.txt --to text",
    "render mixed.jsonl witness-3.jsonl witness-11.jsonl witness-12.jsonl --solution",
    "render mixed.jsonl panels.txt witness-3.jsonl witness-12.jsonl --solution -o sheet.svg",
    "verify panels.txt riddles.txt numbers.txt --why",
    "explain witness-3.jsonl --pick 1",
    "repair panels.txt riddles.txt sketch.txt --json",
    "audit mixed.jsonl witness-4.jsonl witness-11.jsonl --proofs proofs",
    "world town --seed 1 --ziggurats 3 -o town.json -o town.svg -o town.tmx",
    "evolve cave --genome bank:1 --seed 1 -o cave.txt",
)
TIMED = (
    "generate witness -n 12 --seed 1 -o timed-few.jsonl --force",
    "generate witness -n 1000 --seed 1 -o timed-0.jsonl --force",
    "generate witness -n 60 --size 10x10 --symbols dots,breaks,squares,triangles --seed 1 -o timed-1.jsonl --force",
    "generate riddle -n 500 --seed 1 -o timed-2.jsonl --force",
    "generate polyomino -n 10 --seed 1 -o timed-3.jsonl --force",
    "verify timed-0.jsonl timed-1.jsonl",
    "verify timed-2.jsonl",
    "verify timed-3.jsonl",
    "verify panels.txt",
)


def compare_bytes(before: Checkout, after: Checkout) -> None:
    differing = [command for command in COMMANDS if before.run(command) != after.run(command)]
    old, new = before.files(), after.files()
    differing += [str(name) for name in sorted(old.keys() | new.keys()) if old.get(name) != new.get(name)]
    print(f"Of {len(COMMANDS)} commands and {len(new)} files, {len(differing)} differ.", *differing, sep="\n  ")


def compare_times(before: Checkout, after: Checkout) -> None:
    """Print the best of five runs each, taken in turn."""
    for command in TIMED:
        old, new = map(min, zip(*((before.seconds(command), after.seconds(command)) for _ in range(5)), strict=True))
        print(f"{old:6.2f} s before, {new:6.2f} s after: {command}")


if __name__ == "__main__":
    revision, *parts = sys.argv[1:]
    with beside(revision) as checkouts:
        for part in parts or ("bytes", "times"):
            {"bytes": compare_bytes, "times": compare_times}[part](*checkouts)
