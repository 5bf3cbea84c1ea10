"""Networks of any size, made of copies of one tile."""

from __future__ import annotations

import copy
import math

import numpy as np
import pandapower as pp
import pandas as pd
from pandapower.protection.protection_devices.fuse import Fuse

from peers import cases, fault_networks

TILE_BUSES = 200
BUS_COLUMNS = ("bus", "from_bus", "to_bus", "hv_bus", "lv_bus")
ELEMENTS = ("bus", "line", "trafo", "load", "sgen", "gen", "shunt", "ext_grid", "switch", "poly_cost")


def repeat(tile: cases.Net, count: int) -> cases.Net:
    """Return unconnected copies of a network whose tables are indexed from zero."""

    def shifted(name: str, number: int) -> pd.DataFrame:
        table: pd.DataFrame = tile[name].copy()
        for column in table.columns.intersection(BUS_COLUMNS):
            table[column] += number * len(tile.bus)
        if "et" in table:
            table["element"] += number * table.et.map(lambda kind: len(tile["line" if kind == "l" else kind]))
        return table

    net = copy.deepcopy(tile)
    for name in ELEMENTS:
        if len(tile[name]):
            net[name] = pd.concat([shifted(name, number) for number in range(count)], ignore_index=True)
    net.bus["geo"], net.bus["name"], net.line["geo"] = None, None, None
    return net


def transmission(buses: int) -> cases.Net:
    """Return copies of case_illinois200 in a square, with three lines between neighbours and one slack."""
    rng, count, tile = np.random.default_rng(buses), buses // TILE_BUSES, cases.load("case_illinois200")
    pp.runpp(tile, numba=False)
    tile.gen["max_q_mvar"] += 30  # as it comes, no dispatch is feasible
    net, slack = repeat(tile, count), tile.ext_grid.iloc[0]
    limits = {name: slack[name] for name in ("min_p_mw", "max_p_mw", "min_q_mvar", "max_q_mvar")}
    if count > 1:
        power = tile.res_ext_grid.p_mw[0]
        added = pp.create_gens(net, net.ext_grid.bus[1:], power, vm_pu=slack.vm_pu, controllable=True, **limits)
        moved = (net.poly_cost.et == "ext_grid") & (net.poly_cost.element > 0)
        net.poly_cost.loc[moved, ["et", "element"]] = [["gen", index] for index in added]
        net.ext_grid = net.ext_grid[:1]
    side, highest = math.isqrt(count - 1) + 1, tile.bus.index[tile.bus.vn_kv == tile.bus.vn_kv.max()]
    pairs = [(at, at + 1) for at in range(count - 1) if (at + 1) % side] + [
        (at, at + side) for at in range(count - side)
    ]
    for pair in pairs:
        starts, ends = np.add.outer(np.multiply(pair, TILE_BUSES), rng.choice(highest, 3, replace=False))
        pp.create_lines_from_parameters(net, starts, ends, 40, 0.05, 0.4, 0, 1, max_loading_percent=100)
    net.poly_cost["cp1_eur_per_mw"] *= rng.uniform(0.9, 1.1, len(net.poly_cost))
    return fault_networks.complete(net)


def distribution(buses: int) -> cases.Net:
    """Return copies of a 20 kV station with ten branching feeders, switches and open ties. The first has fuses."""
    rng, tile = np.random.default_rng(0), pp.create_empty_network()
    ends = pp.create_buses(tile, TILE_BUSES, 20, min_vm_pu=0.9, max_vm_pu=1.1)[1:]
    pp.create_ext_grid(tile, 0, 1.02)
    starts = np.where(ends % 20 == 1, 0, np.maximum(ends - rng.integers(1, 4, len(ends)), (ends - 1) // 20 * 20 + 1))
    ties = np.arange(19, TILE_BUSES - 20, 20)
    pp.create_loads(tile, ends, (power := rng.uniform(0.05, 0.2, len(ends))), power / 3)
    starts, ends = np.r_[starts, ties], np.r_[ends, ties + 20]
    lines = pp.create_lines_from_parameters(tile, starts, ends, rng.uniform(0.2, 1, len(ends)), 0.2, 0.12, 250, 0.3)
    pp.create_switches(tile, starts, lines, "l", closed=lines < TILE_BUSES - 1)
    net = fault_networks.complete(repeat(tile, buses // TILE_BUSES))
    for head in lines[starts == 0]:
        Fuse(net, head, "HV 200A")
    return net
