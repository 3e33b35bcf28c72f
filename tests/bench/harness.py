"""Runs and times programs for the benchmarks, and prints their tables."""

from __future__ import annotations

import json
import statistics
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

RUNS = 9
# A long run varies little, so one that takes more than this is not repeated.
LONGEST_REPEATED = 3.0


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    code: int
    output: str

    @property
    def timed_out(self) -> bool:
        return self.code < 0

    def column(self, field: str) -> list[float]:
        """One numeric field of each of flipopt's JSON lines."""
        return [json.loads(line)[field] for line in self.output.splitlines()]


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path
    case_limit: int = 5  # seconds for each syndrome

    def once(self, command: Sequence[object], limit: int = 120) -> Run:
        output = self.scratch / "output"
        words = [str(word) for word in (self.build / "bench/measure", limit, output, *command)]
        # HiGHS leaves a log in the folder where it runs.
        figures = subprocess.check_output(
            words, cwd=self.scratch, text=True, stderr=subprocess.DEVNULL
        ).split()
        return Run(float(figures[0]), int(figures[1]) / 1024, int(figures[2]), output.read_text())

    def median(self, command: Sequence[object], limit: int = 120, runs: int = RUNS) -> Run:
        made = [self.once(command, limit)]
        while len(made) < runs and made[0].seconds < LONGEST_REPEATED:
            made.append(self.once(command, limit))
        return sorted(made, key=lambda run: run.seconds)[len(made) // 2]

    def flipopt(self, *arguments: object) -> list[object]:
        return [self.build / "flipopt", *arguments]

    def solve(self, *arguments: object, runs: int = RUNS) -> Run:
        """The median of whole runs, which must end with a proof."""
        run = self.median(self.flipopt(*arguments), runs=runs)
        require(run.code == 0, f"flipopt {arguments} ended with {run.code}")
        return run

    def write(self, name: str, *arguments: object) -> Path:
        """Runs a command of flipopt's that writes a file."""
        path = self.scratch / name
        subprocess.run([str(word) for word in self.flipopt(*arguments, "-o", path)], check=True)
        return path

    def generate(self, *arguments: object) -> Path:
        return self.write("puzzle.txt", "generate", *arguments)

    def peer(self, name: str, puzzle: Path) -> list[float]:
        """The median of each figure that a peer prints."""
        runs = [self.once([self.build / "bench/peers", name, puzzle]) for _ in range(3)]
        figures = zip(*(run.output.split() for run in runs))
        return [statistics.median(map(float, figure)) for figure in figures]


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise SystemExit(f"bench: {complaint}")


def duration(seconds: float) -> str:
    for unit, name in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")):
        if seconds >= unit:
            break
    return f"{figure(seconds / unit)} {name}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.{1 if value >= 9.95 else 2}f}"


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
