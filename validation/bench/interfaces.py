"""Every analysis through every interface.

Each cell gives milliseconds on 200 / 2,000 / 20,000 buses. The networks are tiled from case_illinois200 or from a
20 kV station. A batch has 100 outages, 24 steps or 10 buses at every size, so ten times the buses is ten times the
job. "Solver" is `solve_ms` on all threads, and the next five columns are what an interface adds to that. `gridctl`
prints every table as JSON. `capstone call` and `grid-agent run` count from the open network until the process has
ended, with all evidence on disk; `grid-agent` also makes the further calls that its answer needs. MCP (on stdio) and
HTTP are round trips to a running server. A figure in bold is over both 20 ms and 20%, and the rows that are furthest
over come first. "Workbench" is the time until headless Chromium shows the stored result.
"""

from __future__ import annotations

import json
import math
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import pandapower as pp

from bench import Line, best_ms
from bench.studies import STUDIES, Study
from peers import served, tiled
from peers.gridctl import BIN, ROOT

SIZES = {200: 3, 2000: 3, 20000: 2}  # buses, and how many rounds
INTERFACES = ("gridctl", "capstone", "grid-agent", "MCP", "HTTP")
PATIENCE_MS = 50  # a study that takes longer is not repeated

Times = defaultdict[tuple[str, int, str], list[float]]  # by operation, size and column


def program(folder: Path, name: str, *arguments: str) -> bytes:
    """Run one of our programs, which must succeed."""
    return subprocess.run([BIN / name, *arguments], cwd=folder, capture_output=True, check=True).stdout


def by_gridctl(study: Study, file: Path) -> tuple[float, float]:
    """Return the solver's time, and the rest of the process's but for loading."""
    options = [f"--option={key}={json.dumps(value)}" for key, value in study.options.items()]
    with tempfile.TemporaryFile() as output:
        command = [str(BIN / "gridctl"), "run", study.operation, str(file), "--format=json", *options]
        whole = best_ms(partial(subprocess.run, command, stdout=output, check=True), 1)
        output.seek(0)
        timing = json.loads(output.read().partition(b',"tables":')[0] + b"}")["timing"]
    return timing["solve_ms"], whole - timing["load_ms"] - timing["solve_ms"]


def after_opening(folder: Path, run_id: str, *command: str) -> float:
    """Run a command, and return the time from its first result, the open network, to its end."""
    output = program(folder, *command)
    ended = time.time()
    if b'"declined"' in output:
        print(f"{command[-1]!r} was declined, so its cell stays empty", file=sys.stderr)
        return math.nan
    with (folder / "runs" / run_id / "core" / "events.jsonl").open(encoding="utf-8") as events:
        opened = next(event for event in map(json.loads, events) if event["type"] == "call.admitted")
    return 1000 * (ended - datetime.fromisoformat(opened["time"]).timestamp())


def by_capstone(study: Study, file: Path, run_id: str) -> float:
    """Open the network and run the study in one `capstone call`."""
    arguments = {"context_ref": "{{r1:/context_ref}}", "operation": study.operation, "options": study.options}
    calls = ["context.open", json.dumps({"model_id": f"file:{file.name}"}), "analysis.run", json.dumps(arguments)]
    return after_opening(file.parent, run_id, "capstone", "call", "--run-id", run_id, "--file", file.name, *calls)


def by_agent(study: Study, file: Path, run_id: str) -> float:
    """Ask the study's question."""
    flags = ["--offline", "--output=composite", "--question-id", run_id, "--network", file.name]
    return after_opening(file.parent, run_id, "grid-agent", "run", *flags, study.question)


def opened(call: Callable[..., dict[str, Any]], file: Path) -> Callable[[Study], float]:
    """Give a server the network, and return a function that times a study of it."""
    call("upload_file", name=file.name, text=file.read_text(encoding="utf-8"))
    run = partial(call, "analysis.run")
    context = call("context.open", model_id=f"file:{file.name}")["result"]["context_ref"]
    return lambda s: best_ms(partial(run, context_ref=context, operation=s.operation, options=s.options), 1)


def time_round(times: Times, file: Path, size: int, number: int) -> None:
    """Time each study once in each way. The servers are new, so they have stored no result yet."""
    folder = str(file.parent)
    with served.listening(folder) as url, served.on_stdio(folder) as mcp:
        servers = {"MCP": opened(mcp, file), "HTTP": opened(served.Client(url).call, file)}
        for study in (study for study in STUDIES if file.name.startswith(study.network)):
            if number and min(times[study.operation, size, "Solver"]) > PATIENCE_MS:
                continue
            run_id = f"{study.operation}-{size}-{number}"
            found = dict(zip(("Solver", "gridctl"), by_gridctl(study, file), strict=True))
            found["capstone"] = by_capstone(study, file, run_id)
            found["grid-agent"] = by_agent(study, file, f"asked-{run_id}")
            for column, ms in (found | {name: timed(study) for name, timed in servers.items()}).items():
                times[study.operation, size, column].append(ms)


def time_workbench(times: Times, folder: Path) -> None:
    """Show the result of each study's first run."""
    subprocess.run(["make", "--silent", "bundle"], cwd=ROOT, check=True)
    runs = {f"{study.operation}-{size}-0": (study.operation, size) for study in STUDIES for size in SIZES}
    command = ["node", "tests/bench-results.js", str(folder / "runs"), *runs]
    for run_id, ms in json.loads(subprocess.check_output(command, cwd=ROOT / "workbench" / "web")).items():
        times[*runs[run_id], "Workbench"].append(ms)


def summarise(operation: str, times: Times, start_ms: float) -> tuple[float, Line]:
    """Return the largest share of its allowance that an interface takes, and the table's line."""
    line, worst = {"Analysis": f"`{operation}`"}, 0.0
    for column in ("Solver", *INTERFACES, "Workbench"):
        cells = []
        for size in SIZES:
            ms, solver = min(times[operation, size, column], default=math.nan), min(times[operation, size, "Solver"])
            over = 0.0
            if column in INTERFACES and not math.isnan(ms):
                ms = max(ms - (start_ms if column == "gridctl" else solver), 0)
                over = ms / max(20, 0.2 * solver)
            text = f"{ms:.1g}" if 0 < ms < 1 and column == "Solver" else f"{ms:,.0f}"
            cells.append(f"**{text}**" if over > 1 else text)
            worst = max(worst, over)
        line[column] = "" if "nan" in cells else " / ".join(cells)
    return worst, line


def measure() -> Iterator[Line]:
    """Yield a line for each analysis, the worst first."""
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size, rounds in SIZES.items():
            for build in (tiled.transmission, tiled.distribution):
                pp.to_json(build(size), str(file := folder / f"{build.__name__}-{size}.json"))
                for number in range(rounds):
                    time_round(times, file, size, number)
        time_workbench(times, folder)
        start_ms = best_ms(partial(program, folder, "gridctl", "--version"), 20)
    lines = [summarise(study.operation, times, start_ms) for study in STUDIES]
    yield from (line for _, line in sorted(lines, key=lambda pair: -pair[0]))
