"""Run the named sections, or all of them, and rewrite docs/performance.md."""

from __future__ import annotations

import importlib
import json
import pkgutil
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bench import Row, page

HERE = Path(__file__).parent


def sections() -> list[str]:
    """Name the modules that measure something."""
    return [
        module.name
        for module in pkgutil.iter_modules([str(HERE)])
        if "\ndef measure(" in (HERE / f"{module.name}.py").read_text(encoding="utf-8")
    ]


def main(names: list[str]) -> None:
    """Keep each section's figures in results/, so that one can be measured again alone."""
    known = sections()
    if unknown := set(names) - set(known):
        sys.exit(f"no section {', '.join(unknown)}; there are: {', '.join(known)}")
    page.RESULTS.mkdir(exist_ok=True)
    for name in names or known:
        module = importlib.import_module(f"bench.{name}")
        title, _, method = (module.__doc__ or name).partition("\n\n")
        result: dict[str, Any] = {"title": title.rstrip(".\n"), "method": method.strip(), "machine": page.machine()}
        for row in module.measure():
            kind, stored, line = ("rows", asdict(row), page.line(row)) if isinstance(row, Row) else ("lines", row, row)
            print(name, *line.values(), sep=" | ", flush=True)
            result.setdefault(kind, []).append(stored)
        (page.RESULTS / f"{name}.json").write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
        page.write()


main(sys.argv[1:])
