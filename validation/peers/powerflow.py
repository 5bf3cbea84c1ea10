"""Compare AC and DC power flows with pandapower's, in every result column: `make validate-peers`."""

from __future__ import annotations

import argparse
import copy
import logging
import sys
import warnings
from collections import Counter
from collections.abc import Iterator

import pandapower as pp
import pandas as pd

from peers import cases, gridctl, random_networks

Tables = dict[str, pd.DataFrame]


def solve(net: cases.Net, method: str, options: gridctl.Options) -> Tables | None:
    """Return pandapower's result tables, or None if it finds no solution."""
    net = copy.deepcopy(net)
    pp.reset_results(net)
    try:
        if method == "ac":
            pp.runpp(net, numba=False, lightsim2grid=False, **options)
        else:
            solve_dc(net, options)
    except (pp.LoadflowNotConverged, pp.ControllerNotConverged, pp.auxiliary.NetCalculationNotConverged):
        return None
    if not net.ext_grid.in_service.any():  # it gives these zero only if another is in service
        net.res_ext_grid[["p_mw", "q_mvar"] if method == "ac" else "p_mw"] = 0.0
    tables = {
        name: table
        for name, table in net.items()
        if name.startswith("res_") and isinstance(table, pd.DataFrame) and len(table) and name[4:] in net
    }
    return tables if method == "ac" else without_magnitudes(tables)


def solve_dc(net: cases.Net, options: gridctl.Options) -> None:
    """Run rundcpp, mending two faults that leave its own tables out of balance."""
    # It reports asymmetric loads and sgens but leaves them out of the flows, so plain loads stand in.
    loads = net.load.index
    for name, sign in (("asymmetric_load", 1), ("asymmetric_sgen", -1)):
        if len(table := net[name]):
            power = sign * (table.p_a_mw + table.p_b_mw + table.p_c_mw) * table.scaling * table.in_service
            pp.create_loads(net, table.bus, power.to_numpy())
    pp.rundcpp(net, **options)
    stand_ins = net.load.index.difference(loads)
    twice = net.res_load.p_mw[stand_ins].groupby(net.load.bus[stand_ins]).sum()
    net.res_bus.loc[twice.index, "p_mw"] -= twice
    net.res_load = net.res_load.loc[loads]
    # It solves with shunt conductances at 1 p.u. but reports them at a generator's set point.
    vm = pd.Series(net._ppc["bus"][net._pd2ppc_lookups["bus"][net.bus.index], 7], net.bus.index).fillna(1)
    for name in ("shunt", "ward", "xward"):
        table, result = net[name], net[f"res_{name}"]
        square = vm[table.bus].to_numpy() ** 2
        excess = result.p_mw * (1 - 1 / square) if name == "shunt" else table.pz_mw * (square - 1) * table.in_service
        result["p_mw"] -= excess
        by_bus = excess.groupby(table.bus).sum()
        net.res_bus.loc[by_bus.index, "p_mw"] -= by_bus


def without_magnitudes(tables: Tables) -> Tables:
    """Leave out the voltage magnitudes of a DC power flow, and the devices that control them."""
    kept = {name: table for name, table in tables.items() if name not in ("res_svc", "res_ssc")}
    return {name: table.loc[:, ~table.columns.str.startswith("vm_")] for name, table in kept.items()}


def compare(network: str, net: cases.Net, method: str, options: gridctl.Options) -> list[str] | None:
    """Return the differences from pandapower, or None if it has no solution to compare with."""
    expected = solve(net, method, options)
    if expected is None:
        return None
    try:
        report = gridctl.run(f"powerflow.{method}", network, options)
    except gridctl.RefusedError as error:
        return [str(error)]
    return gridctl.differences(report, expected) if report["status"] == "succeeded" else [report["status"]]


def studies(registered: list[str], seeds: range) -> Iterator[tuple[str, str, list[str] | None]]:
    """Yield each study's group, name and differences."""
    for case in registered:
        net = cases.load(case)
        for method in ("ac", "dc"):
            yield f"registered {method}", case, compare(case, net, method, {})
        # In GBnetwork, gen 233 rests exactly on a limit, and pandapower trips it on a rounding error.
        if len(net.gen) and case != "GBnetwork":
            yield "registered ac, reactive limits", case, compare(case, net, "ac", {"enforce_q_lims": True})
    wanted = len(seeds)
    for seed in range(seeds.start, seeds.stop + wanted):  # further seeds replace those that pandapower cannot solve
        if not wanted:
            return
        sample = random_networks.sample(seed)
        with gridctl.saved(sample.net) as path:
            found = compare(path, sample.net, "ac", sample.ac)
            wanted -= found is not None
            yield "random ac", f"seed {seed}", found
            if not len(sample.net.tcsc):  # pandapower has no DC model of one
                yield "random dc", f"seed {seed}", compare(path, sample.net, "dc", sample.dc)


def quiet() -> None:
    """Silence pandapower's advice."""
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)


def main() -> None:
    """Print each difference and a tally, and fail if anything differs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many random networks")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--cases", nargs="*", default=cases.IDS, help="registered networks")
    arguments = parser.parse_args()
    quiet()
    tally: Counter[tuple[str, str]] = Counter()
    for group, name, found in studies(arguments.cases, range(arguments.first, arguments.first + arguments.count)):
        verdict = "unsolved by pandapower" if found is None else "differ" if found else "match"
        tally[group, verdict] += 1
        if verdict != "match":
            print(f"{group}, {name}: {'; '.join(found or [verdict])}", flush=True)
    for (group, verdict), count in sorted(tally.items()):
        print(f"{group}: {count} {verdict}")
    matched = sum(count for (_, verdict), count in tally.items() if verdict == "match")
    if any(verdict == "differ" for _, verdict in tally) or matched < 0.9 * tally.total():
        sys.exit("a study differs, or too few could be compared")


if __name__ == "__main__":
    main()
