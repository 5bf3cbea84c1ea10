"""Write the committed cases that validation/reference compares gridctl with.

`make reference` runs each module named peers/reference_*.py.
"""

from __future__ import annotations

import gzip
import json
import math
import shutil
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from peers import cases, gridctl

CASES = gridctl.ROOT / "validation" / "reference" / "cases"


def tool(package: str) -> str:
    """Name an installed package with its version, as a case's source."""
    return f"{package} {version(package)}"


def write(
    name: str,
    operation: str,
    network: str | cases.Net,
    *,
    source: str,
    tables: Mapping[str, pd.DataFrame] | None = None,
    summary: Mapping[str, object] | None = None,
    options: gridctl.Options | None = None,
    files: Mapping[str, str] | None = None,
    tolerance: float = 1e-6,
) -> None:
    """Store the case cases/OPERATION/NAME. Tables may hold only some rows and columns; files are further inputs."""
    folder = CASES / operation / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    inputs = dict(files or {})
    if not isinstance(network, str):
        with gridctl.saved(network) as path:
            inputs["network.json"] = Path(path).read_text(encoding="utf-8")
        network = "network.json"
    expected = {key: columns(table) for key, table in (tables or {}).items() if len(table)}
    inputs["expected.json"] = json.dumps({"summary": dict(summary or {}), "tables": expected}, allow_nan=False)
    for file, text in inputs.items():
        (folder / f"{file}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    case: dict[str, object] = {"operation": operation, "network": network, "options": dict(options or {})}
    case |= {"source": source, "tolerance": tolerance}
    (folder / "case.json").write_text(json.dumps(case, indent=2) + "\n", encoding="utf-8")


def columns(table: pd.DataFrame) -> dict[str, list[object]]:
    """Return a table by column, with the nine digits that a comparison needs."""

    def cell(value: object) -> object:
        if isinstance(value, float):
            return float(f"{value:.9g}") if math.isfinite(value) else None
        return value

    cells = {str(name): [cell(value) for value in table[name].tolist()] for name in table.columns}
    return {"index": list(table.index.tolist()), **cells}
