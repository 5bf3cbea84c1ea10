"""An inventory question.

Wall-clock time of the `capstone ask` process, which reads the catalog, stores it as evidence and syncs that to disk.
The large catalogs are CSV files of eight columns, with their rows shuffled.
"""

from __future__ import annotations

import json
import random
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import Row, best_ms
from peers.gridctl import BIN


def write_catalog(path: Path, rows: int) -> int:
    """Write a catalog, and return how many of its assets need reordering."""
    draw = random.Random(rows)
    low = 0
    with path.open("w") as file:
        file.write("asset_id,name,category,location,quantity_on_hand,reorder_level,unit,updated_at\n")
        for i in draw.sample(range(rows), rows):
            quantity, level = draw.randrange(500), draw.randrange(100)
            low += quantity <= level
            file.write(f"asset-{i},Part {i},safety,aisle-{i % 300},{quantity},{level},each,2026-03-14T09:30:00Z\n")
    return low


def measure() -> Iterator[Row]:
    """Count the assets to reorder in catalogs of three sizes."""
    for rows, rounds in ((1_000, 10), (100_000, 3), (1_000_000, 1)):
        with tempfile.TemporaryDirectory() as folder:
            expected = write_catalog(Path(folder, "stock.csv"), rows)
            options = ["--offline", "--app", "inventory", "--file", "stock.csv", "--output", "composite"]
            command = [str(BIN / "capstone"), "ask", *options, "How many assets need reordering?"]
            ours = partial(subprocess.check_output, command, cwd=folder)
            if json.loads(ours())["core"]["turns"][0]["claims"][0]["value"] != expected:
                raise AssertionError(f"the count for {rows} rows differs")
            yield Row("Question to answer", f"{rows:,} assets", best_ms(ours, rounds))
