#!/usr/bin/env python3
"""Times `kasanari check` beside check.py, whole process from file to CSV, and compares their answers.

    pip install shapely pandas
    python3 bench/shapely/run.py [FILE.geojson ...]

Tables of 100,000 and 1,000,000 random circles are always timed. A GeoJSON file's features need a NAME.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def write_circles(path, count):
    """The same density at any count: about one pair for every two circles."""
    side, rng = 3.6 * count**0.5, random.Random(count)
    with open(path, "w") as file:
        file.write("x,y,r\n")
        for _ in range(count):
            file.write(f"{rng.uniform(0, side):.6f},{rng.uniform(0, side):.6f},{rng.uniform(0.5, 1.5):.6f}\n")


def run(command, output):
    """Seconds and peak megabytes of one process."""
    with open(output, "wb") as out:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def verdicts(path):
    with open(path, newline="", encoding="utf-8") as file:
        yield from (row[:3] for row in csv.reader(file))


def compare(label, scene, binary, runs, scratch):
    commands = [[binary, "check", scene, "--format", "csv"], [sys.executable, HERE / "check.py", scene]]
    outputs = [scratch / "ours.csv", scratch / "shapely.csv"]
    # Taking turns spreads a busy spell over both.
    rounds = [[run(command, output) for command, output in zip(commands, outputs)] for _ in range(runs)]
    (ours, our_memory), (theirs, their_memory) = (map(statistics.median, zip(*side)) for side in zip(*rounds))
    rows = zip(*map(verdicts, outputs), strict=True)
    if any(our_row != their_row for our_row, their_row in rows):
        sys.exit(f"{label}: the answers differ")
    print(f"{label:24} {ours:9.3f} {theirs:9.3f} {theirs / ours:6.1f}x {our_memory:9.0f} {their_memory:10.0f}", flush=True)
    return ours


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release", "-p", "kasanari-cli"], cwd=ROOT, check=True)
    binary = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "kasanari"

    print(f"{'':24} {'ours, s':>9} {'Shapely':>9} {'ratio':>7} {'ours, MB':>9} {'Shapely':>10}")
    with tempfile.TemporaryDirectory() as folder:
        scratch, seconds = Path(folder), []
        for file in args.files:
            compare(file.name, file, binary, args.runs, scratch)
        for count in (100_000, 1_000_000):
            write_circles(scratch / "circles.csv", count)
            seconds.append(compare(f"{count:,} circles", scratch / "circles.csv", binary, args.runs, scratch))
    print(f"Ten times the circles take {seconds[1] / seconds[0]:.1f} times as long.")


if __name__ == "__main__":
    main()
