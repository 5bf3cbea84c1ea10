"""The workbench.

Headless Chromium with no GPU. Each page is timed from the start of a new server until its rows or its picture show.
The long run is 50,000 real calls; the folder holds copies of one real run. A frame at 60 Hz takes 16.7 ms.
"""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator

from bench import Row
from peers.gridctl import ROOT


def measure() -> Iterator[Row]:
    """Drive the browser from Node, as the workbench's tests do."""
    subprocess.run(["make", "--silent", "bundle"], cwd=ROOT, check=True)
    times = json.loads(subprocess.check_output(["node", "tests/bench.js"], cwd=ROOT / "workbench" / "web"))
    yield Row("Open a trajectory", "100,000 events", times["events"], goal="under 1 s")
    yield Row("Open the list of runs", "10,000 runs", times["runs"], goal="under 1 s")
    yield Row("Open a diagram", "case9241pegase", times["diagram"])
    yield Row("Pan it: 95th percentile of a frame", "case9241pegase", times["frame"], goal="60 Hz")
