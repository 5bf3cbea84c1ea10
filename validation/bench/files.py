"""Reading network files.

From a file on disk to a network in memory. Ours is `load_ms` of `gridctl run`, in a fresh process on one thread, and
includes checking the data. The peers are timed in a running process, after a first read: pandapower's `from_json`
and `from_excel`, matpowercaseframes (which only parses), MATPOWER's `loadcase` under Octave if that is
installed, and pypowsybl. All files of one row are the same file.
"""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandapower as pp
import pandapower.networks
import pypowsybl
from matpowercaseframes import CaseFrames

from bench import Row, best_ms, peak_mb
from peers import files, gridctl, octave

CASE = "case2869pegase"


def load_ms(file: Path) -> float:
    runs = [gridctl.run("powerflow.dc", file, tables=["res_ext_grid"]) for _ in range(5)]
    return float(min(report["timing"]["load_ms"] for report in runs))


def loadcase_ms(file: Path) -> dict[str, float]:
    if not shutil.which("octave"):
        return {}
    # Octave keeps a parsed function, so each read must forget it.
    read = f"clear {file.stem}; tic; loadcase('{file}'); t(end + 1) = toc;"
    return {"MATPOWER": 1000 * float(octave.evaluate(f"t = []; {read * 3} disp(min(t))"))}


def largest() -> Iterator[Row]:
    case = octave.package("matpower") / "data" / "case_ACTIVSg70k.m"
    command = [str(gridctl.BIN / "gridctl"), "run", "powerflow.ac", str(case), "--table=res_bus", "--format=csv"]
    whole = best_ms(partial(subprocess.check_output, command, stderr=subprocess.DEVNULL), 3)
    yield Row("Read, solve and print the voltages", case.name, whole, goal="under 2 s")
    yield Row("Peak memory of that", case.name, peak_mb(command), unit="MB", goal="under 1 GB")


def measure() -> Iterator[Row]:
    yield from largest()
    source = octave.package("matpower") / "data" / f"{CASE}.m"
    with tempfile.TemporaryDirectory() as name:
        folder, net = Path(name), getattr(pandapower.networks, CASE)()
        json, excel, mat, cgmes = (folder / f"{CASE}{suffix}" for suffix in (".json", ".xlsx", ".mat", ".zip"))
        pp.to_json(net, str(json))
        pp.to_excel(net, str(excel))
        raw = files.convert(source, folder / f"{CASE}.raw")
        network = pypowsybl.network.load(raw)
        network.save(cgmes, "CGMES")
        network.save(mat, "MATPOWER")
        readers: dict[Path, tuple[str, dict[str, Callable[[str], object]]]] = {
            source: ("MATPOWER .m", {"matpowercaseframes": CaseFrames}),
            mat: ("MATPOWER .mat", {"pypowsybl": pypowsybl.network.load}),
            raw: ("PSS/E RAW", {"pypowsybl": pypowsybl.network.load}),
            cgmes: ("CGMES", {"pypowsybl": pypowsybl.network.load}),
            json: ("pandapower JSON", {"pandapower": pp.from_json}),
            excel: ("pandapower Excel", {"pandapower": pp.from_excel}),
        }
        for file, (title, peers) in readers.items():
            times = {peer: best_ms(partial(read, str(file)), 2) for peer, read in peers.items()}
            times |= loadcase_ms(file) if file == source else {}
            yield Row(f"Read {title}", CASE, load_ms(file), times, goal="5x")
