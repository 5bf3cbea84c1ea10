"""Noisy measurements of a network, and their estimate by power-grid-model."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import pandapower as pp
import pandas as pd
import power_grid_model as pgm

from peers.cases import Net
from peers.pgm_balanced import add, balanced

SIDES = {"line": ("from", "to"), "trafo": ("hv", "lv"), "trafo3w": ("hv", "mv", "lv")}


def measure(net: Net, kinds: str, sigma_mw: float, seed: int = 1) -> Net:
    """Fill net.measurement from a power flow. kinds holds any of: v va injection flow both-ends current."""
    pp.runpp(net, numba=False)
    wanted = kinds.split()
    sources: list[tuple[str, str, str | None, pd.Series, float]] = []
    for kind, column, sigma in (("v", "vm_pu", 0.004), ("va", "va_degree", 0.1)):
        if kind in wanted:
            sources.append((kind, "bus", None, net.res_bus[column], sigma))
    for kind, unit in (("p", "mw"), ("q", "mvar")):
        if "injection" in wanted:  # shunts belong to the network
            shunts = net.res_shunt[f"{kind}_{unit}"].groupby(net.shunt.bus).sum()
            sources.append((kind, "bus", None, net.res_bus[f"{kind}_{unit}"].sub(shunts, fill_value=0), sigma_mw))
        for element, sides in SIDES.items():
            for side in sides if "both-ends" in wanted else sides[: "flow" in wanted]:
                sources.append((kind, element, side, net[f"res_{element}"][f"{kind}_{side}_{unit}"], sigma_mw))
    if "current" in wanted:
        sources.append(("i", "line", "to", net.res_line.i_to_ka.where(net.res_line.i_to_ka > 0.02).dropna(), 0.002))
    rng = np.random.default_rng(seed)
    tables = [
        pd.DataFrame(
            {"name": None, "measurement_type": kind, "element_type": element, "element": truth.index}
            | {"value": rng.normal(truth.to_numpy(), sigma), "std_dev": sigma, "side": side}
        )
        for kind, element, side, truth, sigma in sources
        if len(truth)
    ]
    net.measurement = pd.concat(tables, ignore_index=True)
    return net


def power_grid_model(net: Net, tolerance: float) -> Callable[[], Any]:
    """Return a function that builds power-grid-model's model of lines and loads, and estimates by Newton's method.

    The measurements are voltages, flows at the from ends, and the injections of buses with one load or one source.
    """
    meters = net.measurement.set_index(["measurement_type", "element_type", "element"]).sort_index()
    data = balanced(net)
    ids = {str(kind.value): table["id"] for kind, table in data.items()}
    voltage, base = meters.loc["v", "bus"], net.bus.vn_kv * 1e3
    terminal = pgm.MeasuredTerminalType
    places = [(ids["line"], terminal.branch_from, "line", net.line.index, 1e6)]
    if ("p", "bus") in meters.index:
        places.append((ids["sym_load"], terminal.load, "bus", net.load.bus, 1e6))
        places.append((ids["source"], terminal.source, "bus", net.ext_grid.bus, -1e6))
    powers = [
        pd.DataFrame(
            {"measured_object": objects, "measured_terminal_type": int(at)}
            | {f"{part}_measured": meters.loc[part, kind].value[rows].to_numpy() * watts for part in "pq"}
            | {f"{part}_sigma": meters.loc[part, kind].std_dev[rows].to_numpy() * 1e6 for part in "pq"}
        )
        for objects, at, kind, rows, watts in places
    ]
    voltages = {"measured_object": ids["node"], "u_measured": voltage.value * base, "u_sigma": voltage.std_dev * base}
    add(data, "sym_voltage_sensor", voltages)
    add(data, "sym_power_sensor", dict(pd.concat(powers)))
    options = {"calculation_method": "newton_raphson", "error_tolerance": tolerance}
    return lambda: pgm.PowerGridModel(data).calculate_state_estimation(
        output_component_types=["node", "line"], **options
    )[pgm.ComponentType.node]
