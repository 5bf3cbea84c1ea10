"""Write docs/performance.md and its plot from the stored results."""

from __future__ import annotations

import json
import os
import platform
import subprocess
from pathlib import Path

import cpuinfo
from matplotlib import rc_context
from matplotlib.figure import Figure

from bench import Line, Row
from peers.gridctl import ROOT
from peers.reference import tool

RESULTS = Path(__file__).parent / "results"
PEERS = ("pandapower", "lightsim2grid", "power-grid-model")
WORDS = ("Job", "Case", "Peers", "Goal", "Analysis")  # the columns that hold no figure
INTRODUCTION = """# Performance

`make bench` measures everything here and rewrites this page; `make bench ONLY=name` repeats one section.
Capstone and its peers run side by side, and their answers must agree. Unless a row says otherwise, each uses one
thread, and a time is the best of several runs. The speed-up is over the fastest peer in the row.

![Speed-up over the fastest peer](performance.svg)
"""


def machine() -> str:
    """Describe the hardware and the versions."""
    go = subprocess.run(["go", "env", "GOVERSION"], capture_output=True, text=True, check=True).stdout.strip()
    hardware = f"{cpuinfo.get_cpu_info()['brand_raw']}, {os.cpu_count()} threads, {platform.system()}"
    return f"{hardware}; {go}; {', '.join(map(tool, PEERS))}"


def figure(value: float) -> str:
    """Round to three digits, with no exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def line(row: Row) -> Line:
    """Return a row's cells in the table."""
    peers = "; ".join(f"{name} {figure(value)} {row.unit}" for name, value in row.peers.items())
    ratio = row.speed_up()
    cells = [row.job, row.case, f"{figure(row.ours)} {row.unit}", peers, f"{figure(ratio)}×" if ratio else "", row.goal]
    return dict(zip(("Job", "Case", "Capstone", "Peers", "Speed-up", "Goal"), cells, strict=True))


def table(lines: list[Line]) -> list[str]:
    """Return a Markdown table, with its figures on the right."""
    rule = "".join("|---" if heading in WORDS else "|--:" for heading in lines[0]) + "|"
    head, *body = (f"| {' | '.join(cells)} |" for cells in [list(lines[0]), *(list(one.values()) for one in lines)])
    return [head, rule, *body]


def write() -> None:
    """Write every section that has results."""
    lines, every, machines = [], [], set()
    for path in sorted(RESULTS.glob("*.json")):
        result = json.loads(path.read_text(encoding="utf-8"))
        rows = [Row(**row) for row in result.get("rows", [])]
        every += rows
        machines.add(result["machine"])
        lines += ["", f"## {result['title']}", "", f"{result['method']} (`ONLY={path.stem}`)".strip(), ""]
        lines += table(result.get("lines") or [line(row) for row in rows])
    head = [INTRODUCTION, *(f"Measured on: {name}." for name in sorted(machines))]
    (ROOT / "docs" / "performance.md").write_text("\n".join(head + lines) + "\n", encoding="utf-8")
    plot(every)


def plot(rows: list[Row]) -> None:
    """Draw one line for each job, with a dot for each of its cases."""
    ratios: dict[str, list[float]] = {}
    for row in rows:
        if ratio := row.speed_up():
            ratios.setdefault(row.job, []).append(ratio)
    picture = Figure(figsize=(8, 1 + 0.28 * len(ratios)), layout="constrained")
    axes = picture.subplots()
    for job, values in ratios.items():
        axes.plot(values, [job] * len(values), "o-", color="#0072b2", markersize=4, linewidth=1)
    axes.axvline(1, color="grey")
    axes.set(xscale="log", xlabel="times faster than the fastest peer, one dot for each case")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.invert_yaxis()
    axes.grid(alpha=0.3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "capstone"}):
        picture.savefig(ROOT / "docs" / "performance.svg", metadata={"Date": None})
