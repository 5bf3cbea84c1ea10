"""Jobs.

N-1 at each step of a load profile, through `capstone jobs` with the embedded server and single-threaded workers.
CPU time counts every process: submitter, server, workers, packs and authorities. The queue's share compares two
workers with `capstone call` on two threads, on a study sized to take one core a minute. The cost of an item comes from
studies of one outage a step, cut into one part a step; the submitter's part of it is fetching, checking and merging.
"""

from __future__ import annotations

import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bench import Row
from peers.gridctl import BIN

CAPSTONE = str(BIN / "capstone")
CASE = "case1354pegase"
STUDY_SECONDS = 60
ITEMS = {"case9": 1000, "case9241pegase": 60}


@dataclass
class Cost:
    """What one study took, in seconds, and the result that it gave."""

    cpu: float
    wall: float
    result: object
    submitter: float = 0.0


def study(case: str, steps: int, **options: object) -> list[str]:
    """Return the calls that run N-1 at each of some steps."""
    options["load_scaling"] = [0.85 + 0.15 * (step * 37 % 101) / 101 for step in range(steps)]
    arguments = {"context_ref": "{{r1:/context_ref}}", "operation": "timeseries.contingency", "options": options}
    return ["context.open", json.dumps({"model_id": case}), "analysis.run", json.dumps(arguments)]


def cpu_so_far() -> float:
    """Return the CPU time of every descendant that has ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def capstone(folder: str, *args: str, threads: int = 2) -> bytes:
    """Run a command in a folder."""
    env = {"PATH": os.environ["PATH"], "GOMAXPROCS": str(threads)}
    return subprocess.check_output([CAPSTONE, *args], cwd=folder, env=env, stderr=subprocess.DEVNULL)


def alone(calls: list[str]) -> Cost:
    """Run a study with no queue."""
    with tempfile.TemporaryDirectory() as folder:
        cpu, started = cpu_so_far(), time.perf_counter()
        result = json.loads(capstone(folder, "call", *calls))
        return Cost(cpu_so_far() - cpu, time.perf_counter() - started, result)


@contextmanager
def working(folder: str, count: int) -> Iterator[None]:
    """Keep some workers running. The first runs the server."""
    workers = []
    try:
        for _ in range(count):
            command = [CAPSTONE, "worker", "--app", "grid", "--threads", "1"]
            workers.append(
                subprocess.Popen(command, cwd=folder, env={"PATH": os.environ["PATH"]}, stderr=subprocess.PIPE)
            )
            if stderr := workers[-1].stderr:
                stderr.readline()
        yield
    finally:
        for worker in reversed(workers):
            worker.terminate()
            worker.communicate()


def queued(calls: list[str], workers: int, *flags: str) -> Cost:
    """Run a study as a job."""
    with tempfile.TemporaryDirectory() as folder:
        cpu = cpu_so_far()
        with working(folder, workers):
            started = time.perf_counter()
            capstone(folder, "jobs", "submit", "--run-id", "job", *flags, *calls)
            submitted = cpu_so_far()
            status = json.loads(capstone(folder, "jobs", "wait", "job", "--work=false", "--json"))
            wall, submitter = time.perf_counter() - started, cpu_so_far() - submitted
        return Cost(cpu_so_far() - cpu, wall, status["result"], submitter)


def agree(first: Cost, second: Cost) -> None:
    """Raise unless two results are the same, down to the hashes of their tables."""
    if first.result != second.result:
        raise AssertionError("the job's result differs")


def measure() -> Iterator[Row]:
    """Measure the queue's share, the gain from a second worker, and the cost of an item."""
    steps = round(STUDY_SECONDS * 8 / alone(study(CASE, 8)).cpu)
    single, job = alone(study(CASE, steps)), queued(study(CASE, steps), 2)
    agree(single, job)
    case = f"{CASE}, {steps} steps, {single.cpu:.0f} s of CPU"
    yield Row("CPU time that the queue adds", case, 100 * (job.cpu / single.cpu - 1), unit="%", goal="under 5%")

    steps //= 3
    one, two = queued(study(CASE, steps), 1), queued(study(CASE, steps), 2)
    agree(one, two)
    yield Row("Two workers", f"{CASE}, {steps} steps", two.wall, {"one worker": one.wall}, unit="s", goal="1.6×")

    for case, items in ITEMS.items():
        calls = study(case, items, lines=[1])
        single, job = alone(calls), queued(calls, 2, "--parts", str(items))
        agree(single, job)
        yield Row("CPU time added for an item", case, 1000 * (job.cpu - single.cpu) / items)
        yield Row("Of that, in the submitter", case, 1000 * job.submitter / items)
