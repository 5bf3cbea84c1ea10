"""Reference cases for contingency, time-series, sensitivity and margin studies, from pandapower."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandapower as pp
import pandas as pd
from pandapower.pypower.makeLODF import makeLODF
from pandapower.pypower.makePTDF import makePTDF

from peers import cases, contingency, gridctl, reference
from peers.powerflow import quiet

SOURCE = reference.tool("pandapower")


def flow(net: cases.Net, **options: object) -> bool:
    """Solve tightly, and say whether there is a solution."""
    try:
        pp.runpp(net, numba=False, lightsim2grid=False, tolerance_mva=1e-10, max_iteration=40, **options)
    except pp.LoadflowNotConverged:
        return False
    return True


def outages(
    name: str,
    case: str,
    method: str = "ac",
    *,
    lost: Sequence[Sequence[contingency.Element]] = (),
    choice: gridctl.Options | None = None,
    settings: gridctl.Options | None = None,
    stride: int = 1,
) -> None:
    """Store every stride-th outage that pandapower solves."""
    net = cases.load(case)
    lost = lost or contingency.each(net)
    table = contingency.solve(net, lost[::stride], method, settings or {})
    table.index *= stride
    tables = {"res_outage": table[table.status != "non_converged"]}
    options = {**(choice or {}), **(settings or {})}
    reference.write(name, f"contingency.{method}", case, source=SOURCE, tables=tables, options=options)


def contingencies() -> None:
    """Store single outages of each sort, groups and pairs."""
    for case, stride in (("ieee39", 1), ("case118", 1), ("case300", 3), ("case1354pegase", 40), ("mv_oberrhein", 5)):
        for method in ("ac", "dc"):
            outages(case, case, method, stride=stride)
    for case, stride in (("ieee39", 1), ("case118", 2), ("case1354pegase", 80)):
        lost = contingency.each(cases.load(case), ("line", "trafo", "gen"))
        limits = {"enforce_q_lims": True}
        outages(f"{case}-q-limits", case, lost=lost, choice={"outages": "all"}, settings=limits, stride=stride)
    gens = contingency.each(cases.load("ieee39"), ["gen"])
    pairs = [a + b for a, b in itertools.combinations(contingency.each(cases.load("case14")), 2)]
    group = [("line", 3), ("line", 20), ("trafo", 4), ("gen", 2), ("load", 1)]
    for method in ("ac", "dc"):
        outages("ieee39-generators", "ieee39", method, lost=gens, choice={"outages": "generators"})
        outages("case14-pairs", "case14", method, lost=pairs, choice={"order": 2}, stride=2)
        choice = {"groups": [{"lines": [3, 20], "trafos": [4], "gens": [2], "loads": [1]}]}
        outages("ieee39-group", "ieee39", method, lost=[group], choice=choice)


def restoration() -> None:
    """Close each tie that reaches the buses behind line 6 of the 33-bus feeder."""
    net, rows = cases.load("case33bw"), []
    net.line.loc[6, "in_service"] = False
    for tie in net.line.index[32:]:
        trial = copy.deepcopy(net)
        trial.line.loc[tie, "in_service"] = True
        if flow(trial) and trial.res_bus.vm_pu.notna().all():
            outside = ~trial.res_bus.vm_pu.between(trial.bus.min_vm_pu - 1e-9, trial.bus.max_vm_pu + 1e-9)
            rows.append({"tie_index": tie, "violation_count": outside.sum(), **contingency.extremes(trial, "ac")})
    table = pd.DataFrame(rows).sort_values(["violation_count", "max_line_loading_percent"], ignore_index=True)
    tables = {"res_restoration": table}
    reference.write(
        "case33bw", "contingency.restoration", "case33bw", source=SOURCE, tables=tables, options={"lines": [6]}
    )


def series(case: str, settings: gridctl.Options) -> None:
    """Store a day of random factors, with values for one load and one generator."""
    net, rng = cases.load(case), np.random.default_rng(1)
    source = "gen" if len(net.gen) else "sgen"
    net[source]["scaling"] = 0.9
    load, other, unit = net.load.index[0], net.load.index[1], net[source].index[0]
    profile = pd.DataFrame(
        {
            "load": rng.uniform(0.7, 1.1, 24),
            f"load.{load}": rng.uniform(0, 2, 24),
            f"load.{other}.q_mvar": net.load.q_mvar[other] * rng.uniform(-1, 1, 24),
            f"{source}.{unit}.p_mw": net[source].p_mw[unit] * rng.uniform(0.5, 1, 24),
        },
        pd.date_range("2026-01-05", periods=24, freq="30min", name="time"),
    )
    rows, voltages = [], []
    for common, own, q_mvar, p_mw in profile.to_numpy():
        step = copy.deepcopy(net)
        step.load["scaling"] *= common
        step.load.loc[load, "scaling"] *= own
        step.load.loc[other, "q_mvar"], step[source].loc[unit, "p_mw"] = q_mvar, p_mw
        if not flow(step, **settings):
            raise AssertionError(f"pandapower cannot solve a step of {case}")
        rows.append(contingency.extremes(step, "ac"))
        voltages.append(step.res_bus.vm_pu)
    steps = pd.DataFrame(rows)
    worst = pd.DataFrame(voltages).agg(["min", "max"]).T.add_suffix("_vm_pu")
    reference.write(
        case,
        "timeseries.ac",
        net,
        source=SOURCE,
        tables={"res_step": steps, "res_bus_worst": worst},
        summary={"energy_loss_mwh": steps.loss_mw.sum() / 2},
        options={"profile": "profile.csv", **settings},
        files={"profile.csv": profile.to_csv()},
    )


def voltage_slopes(net: cases.Net, bus: int) -> pd.DataFrame:
    """Return how every voltage moves with the power injected at one bus, by central differences."""

    def slope(column: str) -> pd.Series:
        ends = []
        for size in (0.01, -0.01):
            trial = copy.deepcopy(net)
            pp.create_sgen(trial, bus, **{"p_mw": 0, column: size})
            flow(trial)
            ends.append(trial.res_bus.vm_pu)
        return (ends[0] - ends[1]) / 0.02

    return pd.DataFrame({"dvm_dp_pu_per_mw": slope("p_mw"), "dvm_dq_pu_per_mvar": slope("q_mvar")})


def sensitivities() -> None:
    """Store distribution factors and voltage sensitivities."""
    net = cases.load("ieee39")
    pp.rundcpp(net)
    ptdf = makePTDF(net.sn_mva, net._ppc["bus"], net._ppc["branch"].real)
    lodf = makeLODF(net._ppc["branch"].real, ptdf)
    studies: list[tuple[str, np.ndarray, gridctl.Options]] = [
        ("ptdf", ptdf[:, [3, 20]] - ptdf[:, [7]], {"buses": [3, 20], "to_bus": 7}),
        ("lodf", lodf[:, [11, 26]], {"outage_lines": [11, 26]}),
    ]
    for name, factors, options in studies:
        tables = {f"res_{name}": pd.DataFrame({name: factors.T.ravel()})}
        reference.write("ieee39", f"sensitivity.{name}", "ieee39", source=SOURCE, tables=tables, options=options)

    reference.write(
        "ieee39",
        "sensitivity.voltage",
        "ieee39",
        source=SOURCE,
        tables={"res_voltage_sensitivity": voltage_slopes(net, 14)},
        options={"injection_buses": [14]},
        tolerance=1e-9,
    )


def bisect(holds: Callable[[float], bool], high: float) -> float:
    """Return the largest amount for which something holds."""
    low = 0.0
    while high - low > 1e-8 * high:
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def within_loading(net: cases.Net) -> bool:
    """Say whether no branch is above 100%."""
    return bool(max(net.res_line.loading_percent.max(), net.res_trafo.loading_percent.max()) <= 100)


def store_margin(name: str, case: str, study: str, options: gridctl.Options, summary: Mapping[str, float]) -> None:
    """Store a margin, which bisection finds less sharply than a power flow."""
    reference.write(name, f"margin.{study}", case, source=SOURCE, summary=summary, options=options, tolerance=1e-5)


def hosting(name: str, change: float, options: gridctl.Options) -> None:
    """Raise a generator at the end of a CIGRE feeder."""
    net = cases.load("create_cigre_network_mv")
    net.load["scaling"] = 0.5
    flow(net)
    before, unit = net.res_bus.vm_pu.copy(), pp.create_sgen(net, 11, 0)

    def holds(p_mw: float) -> bool:
        net.sgen.loc[unit, "p_mw"] = p_mw
        if not flow(net) or not within_loading(net):
            return False
        return bool(net.res_bus.vm_pu.between(0.9, 1.1).all() and (net.res_bus.vm_pu - before).abs().max() <= change)

    summary = {"hosting_capacity_mw": bisect(holds, 50)}
    net.sgen = net.sgen.drop(unit)
    store_margin(name, net, "hosting", {"buses": [11], **options}, summary)


def transfer(name: str, method: str, lost: Sequence[int]) -> None:
    """Send power across a lightly loaded case9, with no outage and then each of some."""
    net = cases.load("case9")
    source, sink = pp.create_sgen(net, 2, 0), pp.create_load(net, 8, 0)

    def holds(p_mw: float) -> bool:
        net.sgen.loc[source, "p_mw"] = net.load.loc[sink, "p_mw"] = p_mw
        for line in (None, *lost):
            net.line["in_service"] = net.line.index != line
            if method == "dc":
                pp.rundcpp(net)
            elif not flow(net) or not net.res_bus.vm_pu.between(0.9, 1.1).all():
                return False
            if net.res_line.loading_percent.max() > 100:
                return False
        return True

    options = {"from_buses": [2], "to_buses": [8], "method": method, "n_minus_one": bool(lost)}
    store_margin(name, "case9", "transfer", options, {"transfer_capability_mw": bisect(holds, 1000)})


def loadability(case: str, settings: gridctl.Options) -> None:
    """Raise every load until there is no solution."""
    net = cases.load(case)

    def holds(scaling: float) -> bool:
        net.load["scaling"] = scaling
        return flow(net, **settings)

    store_margin(case, case, "loadability", settings, {"max_scaling": bisect(holds, 8)})


def main() -> None:
    """Write all the cases."""
    quiet()
    contingencies()
    restoration()
    series("case118", {})
    series("mv_oberrhein", {})
    series("case14", {"enforce_q_lims": True})
    sensitivities()
    hosting("cigre-mv", 1, {})
    hosting("cigre-mv-voltage-change", 0.02, {"max_voltage_change_percent": 2})
    transfer("case9-dc", "dc", ())
    transfer("case9-ac", "ac", ())
    transfer("case9-n-1", "dc", (1, 2, 4, 5, 7, 8))
    loadability("case9", {})
    loadability("case33bw", {})
    loadability("case14", {"enforce_q_lims": True})


if __name__ == "__main__":
    main()
