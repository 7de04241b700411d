"""Whole commands on large, fresh inputs: wall time and peak memory of each process."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from problems import ASKS, AT, random_sample

SOLVER = str(Path(sys.executable).with_name("solver"))
WITH_PANDAS = (
    "import pandas, statsmodels.api as sm; data = pandas.read_csv('rows.csv');"
    "print(sm.OLS(data.y, sm.add_constant(data.x)).fit().summary())"
)
chance = random.Random()


def timed(title: str, *command: str) -> None:
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    outcome = "" if status == 0 else "  FAILED"
    print(f"{title:<46}{perf_counter() - start:>7.1f} s{usage.ru_maxrss // 1024:>7} MB{outcome}", flush=True)


def write_problem(name: str) -> None:
    x, y = random_sample(chance)
    Path(name).write_text(f"at = {AT}\nask = {ASKS}\nx.values = {x}\ny.values = {y}\n")


def write_rows(count: int) -> None:
    with Path("rows.csv").open("w") as file:
        file.write("x,y\n")
        for _ in range(count):
            x = chance.uniform(0, 100)
            file.write(f"{x:.2f},{3 + 2 * x + chance.gauss(0, 40):.3f}\n")


def write_responses(students: int) -> None:
    """Ten answers each: mostly right, to a few digits, and otherwise some way out."""
    report = json.loads(subprocess.check_output([SOLVER, "solve", "one.toml", "--to", "json"]))
    answers = [
        (name, float(each["value"])) for part in report["parts"] for name, each in part["answers"].items()
    ][:10]
    with Path("responses.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["student", *(name for name, _ in answers)])
        for student in range(students):
            errors = [1 if chance.random() < 0.8 else chance.uniform(0.5, 1.5) for _ in answers]
            typed = (
                f"{value * error:.{chance.randint(3, 6)}g}"
                for (_, value), error in zip(answers, errors, strict=True)
            )
            rows.writerow([f"s{student}", *typed])


def main() -> None:
    write_problem("one.toml")
    for ending in ("md", "html", "docx", "pdf"):
        timed(f"One solution with its figures, .{ending}", SOLVER, "solve", "one.toml", "-o", f"one.{ending}")
    write_rows(1_000_000)
    timed("A CSV of 1,000,000 rows", SOLVER, "solve", "rows.csv", "--at", "50")
    timed("The same in pandas and statsmodels", sys.executable, "-c", WITH_PANDAS)
    write_rows(100_000)
    timed("100,000 rows to PDF, with figures", SOLVER, "solve", "rows.csv", "-o", "rows.pdf")
    timed(
        "1,000 variants", SOLVER, "variants", "one.toml", "--count", "1000", "--seed", "1", "-o", "variants"
    )
    timed(
        "1,000 variants to Moodle",
        SOLVER,
        "export",
        "one.toml",
        "--count",
        "1000",
        "--seed",
        "1",
        "-o",
        "a.xml",
    )
    write_responses(1000)
    timed("Grading 1,000 students × 10 answers", SOLVER, "grade", "one.toml", "responses.csv", "--to", "csv")
    for number in range(200):
        write_problem(f"problem{number}.toml")
    Path("book.toml").write_text('problems = ["problem*.toml"]')
    timed("A book of 200 problems to PDF, with figures", SOLVER, "book", "book.toml", "-o", "book.pdf")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
