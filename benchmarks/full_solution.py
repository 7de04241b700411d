"""One full solution (n = 8) to LaTeX, warm and cold, beside the peers. Every problem is new."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from compileall import compile_dir
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from peers import PEERS
from problems import ASKS, AT, peer_inputs, random_sample

import solver

ROUNDS = 15
SOLUTIONS_PER_ROUND = 10
chance = random.Random()


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)


def ours(x: list[int], y: list[int]) -> str:
    return solver.solve(x=x, y=y, at=AT, ask=ASKS).latex()


def warm() -> dict[str, list[float]]:
    """The contenders take turns, so that a busy moment slows them all."""
    times: dict[str, list[float]] = {name: [] for name in ("worked-solver", *PEERS)}
    for _ in range(ROUNDS + 1):
        times["worked-solver"] += [
            milliseconds(partial(ours, *random_sample(chance))) for _ in range(SOLUTIONS_PER_ROUND)
        ]
        for name, peer in PEERS.items():
            times[name].append(milliseconds(partial(peer, peer_inputs(*random_sample(chance)))))
    return {name: each[len(each) // (ROUNDS + 1) :] for name, each in times.items()}


def cold(problem: Path) -> dict[str, list[float]]:
    command = str(Path(sys.executable).with_name("solver"))
    commands = {
        "worked-solver": [command, "solve", str(problem), "--to", "latex"],
        "import sympy": [sys.executable, "-c", "import sympy"],
        **{name: [sys.executable, str(Path(__file__).with_name("peers.py")), name] for name in PEERS},
        "solver --help": [command, "--help"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        x, y = random_sample(chance)
        problem.write_text(f"at = {AT}\nask = {ASKS}\nx.values = {x}\ny.values = {y}\n")
        for name, each in commands.items():
            times[name].append(milliseconds(partial(subprocess.run, each, check=True, capture_output=True)))
    return times


def report(title: str, times: dict[str, list[float]]) -> None:
    print(f"{title:<16}{'median, ms':>12}{'against ours':>14}")
    for name, each in times.items():
        print(f"  {name:<14}{median(each):>12.1f}{median(each) / median(times['worked-solver']):>13.2f}×")


if __name__ == "__main__":
    # As pip does for every peer, but not for a package that is installed for editing.
    compile_dir(Path(solver.__file__).parent, quiet=1)
    report("Warm", warm())
    with tempfile.TemporaryDirectory() as folder:
        report("Cold", cold(Path(folder) / "problem.toml"))
