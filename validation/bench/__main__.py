"""Run the named sections, or all of them, and rewrite docs/performance.md."""

from __future__ import annotations

import importlib
import json
import pkgutil
import sys
from dataclasses import asdict
from pathlib import Path

from bench import page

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
        rows = []
        for row in module.measure():
            print(name, *page.cells(row), sep=" | ", flush=True)
            rows.append(asdict(row))
        result = {"title": title.rstrip(".\n"), "method": method.strip(), "machine": page.machine(), "rows": rows}
        (page.RESULTS / f"{name}.json").write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
        page.write()


main(sys.argv[1:])
