"""The benchmarks of puzzles with more than two states."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from harness import Bench, Run, duration, figure, require, table

Row = Sequence[object]
STATES = (3, 4, 5, 6)
LARGEST = 22


def on_square(bench: Bench, states: int, size: int, *options: object) -> Run:
    board = bench.generate(f"--states={states}", f"--size={size}")
    return bench.once(bench.flipopt(f"--states={states}", board, "--to=json", *options))


def machine_rows(bench: Bench, gray: float) -> Iterator[Row]:
    machines = bench.generate("--kind=aoc-joltage", "--cases=200")
    puzzle = ("--from=aoc-joltage", machines)
    optima, seconds = [], 0.0
    for case in range(1, 201):
        model = bench.write("machine.lp", "export", *puzzle, f"--case={case}")
        run = bench.once(["cbc", model, "solve"])
        optima.append(round(float(re.findall(r"Objective value: +(\S+)", run.output)[0])))
        seconds += run.seconds
    for backend in ("native", "glpk"):
        run = bench.solve(*puzzle, f"--backend={backend}", "--to=json", runs=3)
        require(run.column("cost") == optima, f"{backend} disagrees with cbc")
        yield backend, duration(run.seconds), f"G/{figure(gray / run.seconds)}"
    yield "cbc, a process each", duration(seconds), f"G/{figure(gray / seconds)}"


def states(bench: Bench) -> None:
    gray = bench.peer("gray", bench.generate("--size=39"))[0]

    def row(name: str, run: Run) -> Row:
        require(run.code == 0, f"{name}: no proof")
        ratio = f"G/{figure(gray / run.seconds)}"
        return name, duration(run.seconds), ratio, f"{run.megabytes:.0f} MB"

    def native_rows() -> Iterator[Row]:
        for count in STATES:
            runs = {size: on_square(bench, count, size) for size in range(2, LARGEST + 1)}
            size = max(runs, key=lambda size: runs[size].seconds)
            yield row(f"{count} states, slowest up to 22×22: {size}×{size}", runs[size])
        yield row("3 states, 39×39", on_square(bench, 3, 39))
        yield row("6 states, 300×300", on_square(bench, 6, 300))

    def solver_row(backend: str, count: int) -> Row:
        options = (f"--backend={backend}", "--threads=1", "--cross-check=never", "--time-limit=5")
        runs = {size: on_square(bench, count, size, *options) for size in range(2, LARGEST + 1)}
        for size, run in runs.items():
            optimum = on_square(bench, count, size).column("cost")[0]
            require(run.column("bound")[0] <= optimum <= run.column("cost")[0], "optima differ")
        slowest = max(runs[size].seconds for size in range(2, 11))
        unproved = ", ".join(str(size) for size, run in runs.items() if run.code) or "none"
        return backend, count, f"{duration(slowest)}, G/{figure(gray / slowest)}", unproved

    table(f"More states: G = {duration(gray)}", ("Board", "Time", "Ratio", "Memory"), native_rows())
    table(
        "The solvers on more states",
        ("Back end", "States", "Slowest up to 10×10", "Sides up to 22 not proved in 5 s"),
        (solver_row(backend, count) for backend in ("glpk", "sat") for count in STATES),
    )
    table("200 machines of aoc-joltage", ("Solver", "Time", "Ratio"), machine_rows(bench, gray))
