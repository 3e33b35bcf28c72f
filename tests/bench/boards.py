"""The benchmarks on boards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from statistics import median

from harness import Bench, Run, duration, figure, require, table

Row = Sequence[object]
BACKENDS = ("native", "glpk", "sat")
STARTS = {"random": "--seed=1", "all on": "--all-on"}
FRIDGE = "--rule=row-column"


def judge(bench: Bench) -> None:
    def row(backend: str) -> Row:
        runs = {}
        for size in range(1, 16):
            walls = bench.generate("--kind=painter", f"--size={size}", "--cases=20")
            runs[size] = bench.solve(f"--backend={backend}", walls)
        slowest = max(runs, key=lambda size: runs[size].seconds)
        peak = max(run.megabytes for run in runs.values())
        return backend, f"{slowest}×{slowest}", duration(runs[slowest].seconds), f"{peak:.0f} MB"

    table(
        "The judge's limits: 20 walls of one size, from 1 to 15",
        ("Back end", "Slowest size", "Time", "Most memory"),
        map(row, BACKENDS),
    )


def native(bench: Bench) -> None:
    gray = bench.peer("gray", bench.generate("--size=39"))[0]

    def row(name: str, run: Run) -> Row:
        cost = run.output.split(maxsplit=1)[0]
        return (
            name,
            cost,
            duration(run.seconds),
            f"G/{figure(gray / run.seconds)}",
            f"{run.megabytes:.0f} MB",
        )

    def both_starts(name: str, size: int, *options: str) -> Iterator[Row]:
        rule = [option for option in options if option == FRIDGE]
        for start, how in STARTS.items():
            yield row(
                f"{name}, {start}",
                bench.solve(*options, bench.generate(f"--size={size}", how, *rule)),
            )

    def rows() -> Iterator[Row]:
        yield from both_starts("39×39, one thread", 39, "--threads=1")
        yield from both_starts("39×39, one thread, `walsh`", 39, "--threads=1", "--method=walsh")
        for start, how in STARTS.items():
            runs = {
                size: bench.solve("--from=grid", bench.generate(f"--size={size}", how), runs=3)
                for size in range(1, 79)
            }
            slowest = max(runs, key=lambda size: runs[size].seconds)
            yield row(f"Slowest up to 78×78, {start}: {slowest}×{slowest}", runs[slowest])
        for size in (79, 95, 119):
            yield from both_starts(f"{size}×{size}", size)
        for size in (25, 31):
            yield from both_starts(f"{size}×{size} refrigerator", size, FRIDGE)
        for size in (79, 123):
            yield row(
                f"{size}×{size}, 300 presses",
                bench.solve(bench.generate(f"--size={size}", "--presses=300")),
            )
        for size in (1000, 3000):
            yield from both_starts(f"{size}×{size}", size)

    table(
        f"Native, against the Gray walk: G = {duration(gray)}",
        ("Board", "Optimum", "Time", "Ratio", "Memory"),
        rows(),
    )


def kernels(bench: Bench) -> None:
    board = bench.generate("--size=39")

    def rows() -> Iterator[Row]:
        for kernel in ("avx512", "avx512bw", "avx2", "portable"):
            run = bench.median(
                bench.flipopt("--threads=1", "--method=walsh", f"--kernel={kernel}", board)
            )
            yield kernel, duration(run.seconds) if run.code == 0 else "not on this machine"

    table("Kernels: `walsh` on 39×39, one thread", ("Kernel", "Time"), rows())


def threads(bench: Bench) -> None:
    def row(method: str, size: str, how: str, *rule: str) -> Row:
        board = bench.generate(f"--size={size}", how, *rule)
        options = (f"--method={method}", *rule, board)
        # In turns, so that a drift in the machine's speed meets both alike.
        turns = [
            [bench.solve(f"--threads={count}", *options, runs=1).seconds for count in (1, 2)]
            for _ in range(3)
        ]
        one, two = (median(turn[side] for turn in turns) for side in (0, 1))
        return (
            f"`{method}`",
            size.replace("x", "×"),
            duration(one),
            duration(two),
            figure(one / two),
        )

    cases = (
        ("gray", "64x64", "--seed=1"),
        ("walsh", "67x67", "--seed=1"),
        ("pairing", "79x79", "--seed=1"),
        ("condition", "31x31", "--seed=1", FRIDGE),
        ("low-weight", "79x79", "--presses=560"),
    )
    table("Threads", ("Method", "Board", "One", "Two", "Speed-up"), (row(*case) for case in cases))


def batches(bench: Bench) -> None:
    def row(count: int) -> Row:
        walls = bench.generate("--kind=painter", "--size=15", f"--cases={count}")
        chase, *optima = bench.peer("chase", walls)
        run = bench.solve(walls)
        require(
            optima == [int(line) for line in run.output.split()[: len(optima)]], "chasing disagrees"
        )
        each = run.seconds / count
        return (
            f"{count:,}",
            duration(run.seconds),
            duration(each),
            duration(chase),
            figure(chase / each),
        )

    table(
        "Many 15×15 walls, against first-row chasing",
        ("Walls", "Time", "Each", "Chasing, each", "Ratio"),
        map(row, (10_000, 100_000)),
    )


def elimination(bench: Bench) -> None:
    def row(name: str, times: list[float]) -> Row:
        theirs, their_rank, ours, our_rank = times
        require(their_rank == our_rank, "M4RI finds another rank")
        return name, duration(ours), duration(theirs), figure(theirs / ours)

    def rows() -> Iterator[Row]:
        yield row("100×100 board", bench.peer("eliminate", bench.generate("--size=100")))
        yield row(
            "100×100 refrigerator",
            bench.peer("eliminate", bench.generate("--kind=fridge", "--size=100")),
        )
        size, random, dense = 2000, Random(1), bench.scratch / "dense.xcnf"
        lines = (
            " ".join(str(j + 1) for j in range(size) if random.random() < 0.5) for _ in range(size)
        )
        dense.write_text(f"p cnf {size} {size}\n" + "".join(f"x{line} 0\n" for line in lines))
        yield row("Dense random, 2,000 moves", bench.peer("eliminate", dense))

    table("Elimination, against M4RI", ("Matrix", "flipopt", "M4RI", "Ratio"), rows())


def outside(bench: Bench) -> None:
    limit = 20

    def row(size: int) -> Row:
        board = bench.generate(f"--size={size}")
        commands = [
            bench.flipopt(f"--backend={backend}", "--threads=1", board) for backend in BACKENDS
        ]
        for presolve in ("--presolve=full", "--presolve=none"):
            commands.append(
                ["cbc", bench.write(f"{presolve[-4:]}.lp", "export", presolve, board), "solve"]
            )
            commands.append(
                [
                    "clasp",
                    bench.write(
                        f"{presolve[-4:]}.wcnf", "export", "--to=wcnf-classic", presolve, board
                    ),
                ]
            )
        runs = (bench.median(command, limit, runs=3) for command in commands)
        return f"{size}×{size}", *(
            f"over {limit} s" if run.timed_out else duration(run.seconds) for run in runs
        )

    table(
        "Boards, against outside solvers on the export",
        (
            "Board",
            *BACKENDS,
            "cbc, presolved",
            "clasp, presolved",
            "cbc, textbook",
            "clasp, textbook",
        ),
        map(row, (9, 14)),
    )


def hard_boards(bench: Bench) -> None:
    limit = 10
    variants = (
        "--formulation=tables",
        "--formulation=cuts",
        "--formulation=slack",
        "--search=tables",
        "--search=descend",
        "--search=core",
    )
    boards = [
        bench.write(f"board{size}.txt", "generate", f"--size={size}") for size in (19, 23, 30)
    ]

    def outcome(run: Run) -> str:
        return (
            duration(run.seconds)
            if run.code == 0
            else f"{run.column('bound')[0]} to {run.column('cost')[0]}"
        )

    def row(variant: str) -> Row:
        options = (*variant.split(), f"--time-limit={limit}", "--cross-check=never", "--to=json")
        return f"`{variant}`", *(
            outcome(bench.median(bench.flipopt(*options, board), runs=1)) for board in boards
        )

    optima = (bench.solve("--to=json", board, runs=1).column("cost")[0] for board in boards)
    table(
        f"GLPK and SAT on hard boards: the time, or the bounds after {limit} s",
        (
            "Options",
            *(f"{size}×{size}, optimum {optimum}" for size, optimum in zip((19, 23, 30), optima)),
        ),
        map(row, variants),
    )
