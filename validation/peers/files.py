"""Check the readers and writers of network files against other tools.

matpower:  every case of MATPOWER and PGLib, against MATPOWER under Octave.
exchange:  RAW and CGMES samples, against pypowsybl and the state stored in each file.
export:    what gridctl convert writes, read back by us, pandapower, MATPOWER and pypowsybl.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from peers import gridctl, octave

Finding = tuple[str, bool, str]  # the case, whether it passed, and what was seen


def solve(network: str | Path, **options: object) -> pd.DataFrame | None:
    """Return our bus voltages, or None if there is no solution."""
    report = gridctl.run("powerflow.ac", network, {"tolerance_mva": 1e-10, **options}, ["res_bus"])
    return gridctl.frame(report, "res_bus").astype(float) if "res_bus" in report["tables"] else None


def phasors(buses: pd.DataFrame) -> pd.Series:
    return buses.vm_pu * np.exp(1j * np.radians(buses.va_degree))


def gap(ours: pd.DataFrame | None, theirs: pd.DataFrame | None) -> float:
    """Return the largest distance, per unit, between the voltages of the buses that the peer supplies."""
    if ours is None or theirs is None:
        return np.inf
    want = phasors(theirs).dropna()
    return float((phasors(ours).reindex(want.index) - want).abs().fillna(np.inf).max())


def convert(source: str | Path, target: Path) -> Path:
    command = [str(gridctl.BIN / "gridctl"), "convert", str(source), str(target), "--force"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise gridctl.RefusedError(done.stderr.strip())
    return target


def check_matpower(folder: Path, largest: int) -> Iterator[Finding]:
    files = [file for file in octave.shipped() if file.stat().st_size <= largest]
    saved = [file for file in files if file.stem in ("case14", "case33bw", "case300", "case_RTS_GMLC")]
    octave.evaluate("".join(f"mpc = loadcase('{f}'); save('-v7', '{folder / f.stem}.mat', 'mpc');" for f in saved))
    expected = octave.solve(files)
    expected |= {folder / f"{file.stem}.mat": expected[file] for file in saved}
    for file, theirs in expected.items():
        try:
            ours = solve(file)
        except gridctl.RefusedError as refusal:
            yield file.name, False, f"refused: {refusal}"
            continue
        if theirs is None:
            yield file.name, True, f"opens; MATPOWER finds no solution, and we find {'none' if ours is None else 'one'}"
        else:
            yield file.name, gap(ours, theirs) < 1e-6, f"{gap(ours, theirs):.1e} pu from MATPOWER"


def check_exchange(folder: Path, _: int) -> Iterator[Finding]:
    from peers import powsybl

    for file in powsybl.samples(folder):
        try:
            gaps = powsybl.gaps(file, convert(file, folder / "tables.json"), solve)
        except gridctl.RefusedError as refusal:
            yield file.name, False, f"refused: {refusal}"
            continue
        seen = ", ".join(f"{distance:.1e} pu from {peer}" for peer, distance in gaps.items())
        if min(gaps.values()) >= 1e-4 and (cause := powsybl.KNOWN.get(file.stem.rpartition("_")[0] + file.suffix)):
            print("----", file.name, seen, f"(cannot agree: {cause})")
        else:
            yield file.name, min(gaps.values()) < 1e-4, seen


def check_export(folder: Path, _: int) -> Iterator[Finding]:
    import pandapower as pp

    from peers import powsybl

    data = octave.package("matpower") / "data"
    sources: list[str | Path] = ["case39", "example_multivoltage", "mv_oberrhein", "create_cigre_network_lv"]
    sources += [data / f"{name}.m" for name in ("case14", "case300", "case1888rte", "case_RTS_GMLC")]
    sources += [f for f in powsybl.samples(folder) if f.stem in ("wecc", "N44_BC", "micro_grid_be_16")]
    for number, source in enumerate(sources):
        name, original = Path(source).name, solve(source)
        assert original is not None
        for suffix in (".json", ".xlsx", ".m", ".raw"):
            file = convert(source, folder / f"export{number}{suffix}")
            again = solve(file)
            assert again is not None
            want = original
            if suffix in (".m", ".raw"):  # they count from 1, and MATPOWER has one bus for those that switches join
                want = original.set_axis(original.index + (original.index.min() == 0))
                want = want[want.index.isin(again.index)] if suffix == ".m" else want
            yield f"{name} as {suffix}", gap(again, want) < 1e-8, f"{gap(again, want):.1e} pu after reading it back"
            if suffix == ".m":
                peer, distance = "MATPOWER", gap(again, octave.solve([file], folder)[file])
            elif suffix == ".raw":
                peer, distance = "pypowsybl", powsybl.gaps(file, convert(file, folder / "t.json"), solve)["pypowsybl"]
            else:
                net = pp.from_json(str(file)) if suffix == ".json" else pp.from_excel(str(file))
                # Its start from results needs more than bus voltages at star points and open ends.
                start = "results" if len(net.res_bus) and net.trafo3w.empty and net.switch.closed.all() else "dc"
                pp.runpp(net, numba=False, calculate_voltage_angles=True, tolerance_mva=1e-8, init=start)
                peer, distance = "pandapower", gap(again, net.res_bus)
            limit = 1e-4 if peer == "pypowsybl" else 1e-6
            yield f"{name} as {suffix}", distance < limit, f"{distance:.1e} pu as {peer} reads it"


def main() -> int:
    checks = {"matpower": check_matpower, "exchange": check_exchange, "export": check_export}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=list(checks))
    parser.add_argument("--largest", type=int, default=1 << 30, help="leave out MATPOWER cases of more bytes")
    arguments = parser.parse_args()
    failures = total = 0
    with tempfile.TemporaryDirectory() as folder:
        for case, passed, seen in checks[arguments.check](Path(folder), arguments.largest):
            print("ok  " if passed else "FAIL", case, seen, flush=True)
            failures, total = failures + (not passed), total + 1
    print(f"{total - failures} of {total} passed")
    return int(failures > 0 or total == 0)


if __name__ == "__main__":
    sys.exit(main())
