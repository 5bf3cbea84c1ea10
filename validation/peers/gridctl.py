"""Run gridctl from Python, and compare its tables with a peer's."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from peers import cases

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "bin"

Report = dict[str, Any]  # what `gridctl run --format json` prints
Options = Mapping[str, object]


class RefusedError(Exception):
    """gridctl printed no report."""


@contextmanager
def saved(network: str | Path | cases.Net) -> Iterator[str]:
    """Yield gridctl's name for a registered id, a file or a pandapower network."""
    if isinstance(network, str | Path):
        yield str(network)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.json")
        cases.write(network, path)
        yield str(path)


def run(
    operation: str,
    network: str | Path | cases.Net,
    options: Options | None = None,
    tables: Sequence[str] = (),
    threads: int = 1,
) -> Report:
    """Return the report of a study, whether or not it found a solution."""
    flags = [f"--option={key}={json.dumps(value)}" for key, value in (options or {}).items()]
    flags += [f"--table={name}" for name in tables]
    with saved(network) as name:
        command = [str(BIN / "gridctl"), "run", operation, name, "--format=json", f"--threads={threads}", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise RefusedError(done.stderr.strip())
    report: Report = json.loads(done.stdout)
    return report


def frame(report: Report, table: str) -> pd.DataFrame:
    """Return a table of a report, which is empty if the report lacks it."""
    return pd.DataFrame(report["tables"].get(table, {"index": []})).set_index("index")


def differences(report: Report, expected: Mapping[str, pd.DataFrame], tolerance: float = 1e-6) -> list[str]:
    """Describe each column that differs: absolutely below 1 and relatively above."""
    found = []
    for name, want in expected.items():
        got = frame(report, name).reindex(want.index)
        for column in want.columns if len(want) else []:
            if column not in got:
                found.append(f"{name}.{column} is missing")
                continue
            ours, theirs = got[column], want[column]
            if pd.api.types.is_numeric_dtype(theirs):
                ours, theirs = ours.astype(float), theirs.astype(float).replace([np.inf, -np.inf], np.nan)
                same = (ours - theirs).abs() <= tolerance * theirs.abs().clip(lower=1)
            else:
                same = ours == theirs
            wrong = ~(same | (ours.isna() & theirs.isna()))
            if wrong.any():
                at = wrong.idxmax()
                found.append(f"{name}.{column}[{at}] is {ours[at]}, not {theirs[at]} ({wrong.sum()} rows differ)")
    return found
