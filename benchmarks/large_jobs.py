"""Whole commands on fresh inputs, at a usual size and at ten times that: wall time and peak memory."""

import csv
import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import timeit

from peers import with_efficalc
from problems import ASKS, AT, peer_inputs, random_sample

SOLVER = str(Path(sys.executable).with_name("solver"))
WITH_PANDAS = (
    "import pandas, statsmodels.api as sm; data = pandas.read_csv('rows.csv');"
    "print(sm.OLS(data.y, sm.add_constant(data.x)).fit().summary())"
)
RUNS = 3
chance = random.Random()


def measured(*command: str, runs: int = RUNS) -> tuple[float, int]:
    """The median seconds, and the megabytes of the largest process."""
    times, memory = [], 0
    for _ in range(runs):
        shutil.rmtree("new", ignore_errors=True)
        start = perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"This failed: {' '.join(command)}")
        times.append(perf_counter() - start)
        memory = max(memory, usage.ru_maxrss // 1024)
    return median(times), memory


def ours(arguments: str, runs: int = RUNS) -> tuple[float, int]:
    return measured(SOLVER, *arguments.split(), runs=runs)


def efficalc_seconds() -> float:
    return median(
        timeit(lambda: with_efficalc(peer_inputs(*random_sample(chance))), number=1) for _ in range(21)
    )


def write_problem(name: str = "one.toml") -> None:
    x, y = random_sample(chance)
    Path(name).write_text(f"at = {AT}\nask = {ASKS}\nx.values = {x}\ny.values = {y}\n")


def write_rows(count: int) -> None:
    with Path("rows.csv").open("w") as file:
        file.write("x,y\n")
        for _ in range(count):
            x = chance.uniform(0, 100)
            file.write(f"{x:.2f},{3 + 2 * x + chance.gauss(0, 40):.3f}\n")


def write_book(problems: int) -> None:
    for number in range(problems):
        write_problem(f"problem{number}.toml")
    Path("book.toml").write_text(f"problems = {[f'problem{number}.toml' for number in range(problems)]}")


def write_responses(keys: list[tuple[str, list[dict[str, str]]]]) -> None:
    """Ten answers to each key: mostly right, to a few digits, and otherwise some way out."""
    with Path("responses.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["student", "variant", *(item["column"] for item in keys[0][1][:10])])
        for student, (variant, key) in enumerate(keys):
            errors = [1 if chance.random() < 0.8 else chance.uniform(0.5, 1.5) for _ in range(10)]
            typed = (
                f"{float(item['exact']) * error:.{chance.randint(3, 6)}g}"
                for item, error in zip(key, errors, strict=False)
            )
            rows.writerow([f"s{student}", variant, *typed])


def write_class(students: int) -> None:
    key = subprocess.run([SOLVER, "key", "one.toml", "--to", "csv"], capture_output=True, text=True).stdout
    write_responses([("", list(csv.DictReader(io.StringIO(key))))] * students)


def write_class_with_variants(students: int) -> None:
    ours(f"variants one.toml --count {students} --force -o quiz", runs=1)
    keys: dict[str, list[dict[str, str]]] = {}
    with Path("quiz/key.csv").open(encoding="utf-8-sig") as file:
        for item in csv.DictReader(file):
            keys.setdefault(item["variant"], []).append(item)
    write_responses(list(keys.items()))


def show(title: str, *results: tuple[float, int]) -> None:
    print(f"{title:<52}" + "".join(f"{time:>8.2f} s{memory:>6} MB" for time, memory in results), flush=True)


def at_two_sizes(
    title: str, arguments: str, size: int, prepare: Callable[[int], None] = lambda _: None, runs: int = RUNS
) -> tuple[float, int]:
    """Returns the result at the larger size. N in the arguments stands for the size."""
    results = []
    for each in (size // 10, size):
        prepare(each)
        results.append(ours(arguments.replace(" N ", f" {each} "), runs))
    show(title.replace("N", f"{size // 10:,} and {size:,}"), *results)
    return results[-1]


def beside_the_peers() -> None:
    time, memory = at_two_sizes("A CSV of N rows", "solve rows.csv --at 50", 10**6, write_rows, runs=5)
    peer_time, peer_memory = measured(sys.executable, "-c", WITH_PANDAS, runs=5)
    show("  the larger in pandas and statsmodels", (peer_time, peer_memory))
    print(f"  ours takes {time / peer_time:.2f}× the time and {memory / peer_memory:.2f}× the memory")
    time, _ = at_two_sizes("N variants", "variants one.toml --count N -o new", 1000)
    print(f"  {1000 * efficalc_seconds() / time:.1f}× efficalc's warm rate")
    for title, source, prepare in (
        ("Grading N students", "one.toml", write_class),
        ("Grading N students, each on a variant", "quiz", write_class_with_variants),
    ):
        time, _ = at_two_sizes(title, f"grade {source} responses.csv --to csv", 1000, prepare)
        print(f"  as long as {time / efficalc_seconds():.0f} of efficalc's solutions")


def the_rest() -> None:
    for command in ("solve", "key"):
        for ending in ("json", "md", "tex", "html", "docx", "pdf"):
            show(f"{command}, one problem, to .{ending}", ours(f"{command} one.toml -o one.{ending}"))
    at_two_sizes("N rows to PDF, with figures", "solve rows.csv -o rows.pdf", 10**5, write_rows)
    for ending in ("xml", "zip"):
        at_two_sizes(f"N variants to .{ending}", f"export one.toml --count N -o a.{ending}", 1000, runs=1)
    at_two_sizes(
        "Feedback for N students to PDF", "grade one.toml responses.csv -o a.pdf", 1000, write_class, 1
    )
    for ending in ("md", "tex", "html", "docx", "pdf"):
        at_two_sizes(
            f"A book of N problems to .{ending}", f"book book.toml -o b.{ending}", 200, write_book, 1
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_problem()
        beside_the_peers()
        the_rest()
