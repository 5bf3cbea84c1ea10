"""Compare every outage of some networks with pandapower, which solves each alone."""

from __future__ import annotations

import argparse
import copy
import sys
from collections.abc import Iterable, Sequence

import numpy as np
import pandapower as pp
import pandapower.topology
import pandas as pd

from peers import cases, gridctl
from peers.powerflow import quiet

Element = tuple[str, int]
BRANCHES = ("line", "trafo", "trafo3w")


def extremes(net: cases.Net, method: str) -> dict[str, float]:
    """Return what a batch reports of a solved network."""
    trafos = [*net.res_trafo.loading_percent, *net.res_trafo3w.loading_percent]
    found = {
        "max_line_loading_percent": net.res_line.loading_percent.max(),
        "max_trafo_loading_percent": pd.Series(trafos, dtype=float).max(),
    }
    if method == "ac":
        found |= {"min_vm_pu": net.res_bus.vm_pu.min(), "max_vm_pu": net.res_bus.vm_pu.max()}
        found["loss_mw"] = sum(net[f"res_{kind}"].pl_mw.sum() for kind in BRANCHES)
    return found


def power(net: cases.Net, kinds: Iterable[str], dead: set[int]) -> float:
    """Return the active power that is in service at the other buses."""
    tables = (net[kind][net[kind].in_service & ~net[kind].bus.isin(dead)] for kind in kinds)
    return float(sum((table.p_mw * table.scaling).sum() for table in tables))


def solve(net: cases.Net, outages: Sequence[Sequence[Element]], method: str, options: gridctl.Options) -> pd.DataFrame:
    """Return the rows of res_outage, each from a power flow of its own."""
    net, rows = copy.deepcopy(net), []
    before = pandapower.topology.unsupplied_buses(net)
    load, generation = power(net, ["load"], before), power(net, ["gen", "sgen"], before)
    for outage in outages:
        for kind, index in outage:
            net[kind].loc[index, "in_service"] = False
        dead = pandapower.topology.unsupplied_buses(net)
        row: dict[str, object] = {"status": "islanded" if dead - before else "succeeded"}
        row["unsupplied_bus_count"] = len(dead - before)
        row["lost_load_mw"] = load - power(net, ["load"], dead)
        row["lost_generation_mw"] = generation - power(net, ["gen", "sgen"], dead)
        try:
            if method == "ac":
                pp.runpp(net, numba=False, lightsim2grid=False, **options)
            else:
                pp.rundcpp(net, **options)
            row |= extremes(net, method)
        except pp.LoadflowNotConverged:
            row["status"] = "non_converged"
        rows.append(row)
        for kind, index in outage:
            net[kind].loc[index, "in_service"] = True
    return pd.DataFrame(rows)


def each(net: cases.Net, kinds: Iterable[str] = BRANCHES) -> list[list[Element]]:
    """List each element in service as an outage, in gridctl's order."""
    return [[(kind, int(index))] for kind in kinds for index in net[kind].index[net[kind].in_service]]


def compare(case: str, method: str, options: gridctl.Options) -> list[str]:
    """Print a tally, and return how the outages that pandapower solves differ."""
    net = cases.load(case)
    report = gridctl.run(f"contingency.{method}", case, options, ["res_outage"])
    expected = solve(net, each(net), method, options)
    solved = expected.status != "non_converged"
    found = gridctl.differences(report, {"res_outage": expected[solved]})
    only_we = np.sum(gridctl.frame(report, "res_outage").status[~solved] != "non_converged")
    print(f"{case} {method} {dict(options)}: {len(expected)} outages, {np.sum(~solved)} unsolved by pandapower", end="")
    print(f" ({only_we} of them solved here):", "; ".join(found) or "all others match", flush=True)
    return found


def main() -> None:
    """Fail if anything differs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=["ieee39", "case118", "case300", "case1354pegase"])
    parser.add_argument("--q-limits", action="store_true", help="enforce reactive limits, in AC only")
    arguments = parser.parse_args()
    quiet()
    studies = [("ac", {"enforce_q_lims": True})] if arguments.q_limits else [("ac", {}), ("dc", {})]
    found = [line for case in arguments.cases for study in studies for line in compare(case, *study)]
    if found:
        sys.exit("an outage differs")


if __name__ == "__main__":
    main()
