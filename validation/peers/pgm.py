"""Give a pandapower network of lines, transformers, grids and loads to power-grid-model."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import pandas as pd
from power_grid_model import (
    BranchSide,
    FaultPhase,
    FaultType,
    LoadGenType,
    PowerGridModel,
    WindingType,
    initialize_array,
)

from peers.cases import Net

C_MAX = 1.1
FAULTS = {
    "3ph": (FaultType.three_phase, FaultPhase.abc),
    "2ph": (FaultType.two_phase, FaultPhase.bc),
    "1ph": (FaultType.single_phase_to_ground, FaultPhase.a),
    "2ph_earth": (FaultType.two_phase_to_ground, FaultPhase.bc),
}
WINDINGS = {
    "Dyn": (WindingType.delta, WindingType.wye_n),
    "YNd": (WindingType.wye_n, WindingType.delta),
    "YNyn": (WindingType.wye_n, WindingType.wye_n),
}
Input = dict[str, Any]


def convert(net: Net, faults: bool) -> Input:
    """Return power-grid-model's input. Nodes keep their indices.

    It has no correction factors, so for faults they go into the data, and what IEC 60909 neglects is left out.
    """
    data: Input = {}

    def add(kind: str, count: int, **columns: Any) -> None:
        first = 1 + max((int(rows["id"].max()) for rows in data.values() if len(rows)), default=0)
        data[kind] = initialize_array("input", kind, count)
        for name, values in ({"id": np.arange(first, first + count)} | columns).items():
            data[kind][name] = values

    add("node", len(net.bus), id=net.bus.index, u_rated=net.bus.vn_kv * 1e3)
    grid, line, trafo = net.ext_grid, net.line, net.trafo
    source = {"u_ref": grid.vm_pu, "sk": grid.s_sc_max_mva * 1e6 / C_MAX, "rx_ratio": grid.rx_max}
    add("source", len(grid), node=grid.bus, status=1, u_ref_angle=0, z01_ratio=grid.x0x_max, **source)

    series, charging = line.length_km / line.parallel, line.length_km * line.parallel * 1e-9
    on = {"from_status": 1, "to_status": 1}
    lines = {f"{a}1": line[f"{a}_ohm_per_km"] * series for a in "rx"}
    lines |= {f"{a}0": line[f"{a}0_ohm_per_km"] * series for a in "rx"}
    lines |= {"c1": 0 if faults else line.c_nf_per_km * charging, "c0": line.c0_nf_per_km * charging}
    add("line", len(line), from_node=line.from_bus, to_node=line.to_bus, tan1=0, tan0=0, i_n=1e3, **on, **lines)

    x = np.sqrt(trafo.vk_percent**2 - trafo.vkr_percent**2) / 100
    kt, sn = (0.95 * C_MAX / (1 + 0.6 * x) if faults else 1), trafo.sn_mva * 1e6
    units = {"u1": trafo.vn_hv_kv * 1e3, "u2": trafo.vn_lv_kv * 1e3, "sn": sn, "i0": 0, "p0": 0}
    units |= {"uk": kt * trafo.vk_percent / 100, "pk": kt * trafo.vkr_percent / 100 * sn}
    units |= {f"winding_{end}": [WINDINGS[g][at] for g in trafo.vector_group] for at, end in enumerate(("from", "to"))}
    units |= dict.fromkeys(("tap_pos", "tap_min", "tap_max", "tap_nom", "tap_size"), 0)
    units |= {"clock": (trafo.shift_degree / 30).round() % 12, "tap_side": BranchSide.from_side}
    add("transformer", len(trafo), from_node=trafo.hv_bus, to_node=trafo.lv_bus, **on, **units)

    if faults:
        add("fault", 1, status=1, fault_object=net.bus.index[0], r_f=0, x_f=0)
    else:
        load = net.asymmetric_load
        p, q = (load[[f"{a}_{phase}_{unit}" for phase in "abc"]] for a, unit in (("p", "mw"), ("q", "mvar")))
        watts = {"p_specified": p.mul(load.scaling, axis=0) * 1e6, "q_specified": q.mul(load.scaling, axis=0) * 1e6}
        add("asym_load", len(load), node=load.bus, status=1, type=LoadGenType.const_power, **watts)
    return data


def solve_faults(data: Input, kind: str, outputs: list[str]) -> Input:
    """Put a fault at each bus in turn."""
    update = initialize_array("update", "fault", (len(data["node"]), 1))
    update["id"], update["fault_object"] = data["fault"]["id"][0], data["node"]["id"][:, None]
    data["fault"]["fault_type"], data["fault"]["fault_phase"] = FAULTS[kind]
    results: Input = PowerGridModel(data).calculate_short_circuit(
        update_data={"fault": update}, output_component_types=outputs, threading=-1
    )
    return results


def fault_tables(net: Net, kind: str) -> dict[str, pd.DataFrame]:
    """Return each fault's current, and each branch's largest phase current over the faults."""
    results = solve_faults(convert(net, faults=True), kind, ["fault", "line", "transformer"])

    def largest(component: str, field: str) -> Any:
        return results[component][field].max(axis=(0, 2)) / 1e3

    lines = {f"ikss_{end}_ka": largest("line", f"i_{end}") for end in ("from", "to")}
    trafos = {"ikss_hv_ka": largest("transformer", "i_from"), "ikss_lv_ka": largest("transformer", "i_to")}
    buses = pd.DataFrame({"ikss_ka": results["fault"]["i_f"].max(axis=(1, 2)) / 1e3}, net.bus.index)
    return {
        # Its current of a bolted earth fault at a source's own bus is not the one that pandapower gives.
        "res_bus_sc": buses if kind in ("3ph", "2ph") else buses.drop(net.ext_grid.bus),
        "res_line_sc": pd.DataFrame(lines, net.line.index),
        "res_trafo_sc": pd.DataFrame(trafos, net.trafo.index),
    }


def hold_terminals(data: Input) -> None:
    """Set each source's voltage so that its bus has the set point in the positive sequence, as in pandapower."""
    target, nodes = data["source"]["u_ref"].copy(), np.searchsorted(data["node"]["id"], data["source"]["node"])
    turn = np.exp(2j * math.pi / 3 * np.arange(3)) / 3
    for _ in range(200):
        node = PowerGridModel(data).calculate_power_flow(symmetric=False, error_tolerance=1e-11)["node"][nodes]
        gap = target - (node["u_pu"] * np.exp(1j * node["u_angle"])) @ turn
        if abs(gap).max() < 1e-10:
            return
        behind = data["source"]["u_ref"] * np.exp(1j * data["source"]["u_ref_angle"]) + gap
        data["source"]["u_ref"], data["source"]["u_ref_angle"] = abs(behind), np.angle(behind)
    raise AssertionError("the sources' voltages did not settle")


def flow_tables(net: Net) -> dict[str, pd.DataFrame]:
    """Return the phase voltages and line currents of an unbalanced power flow."""
    data = convert(net, faults=False)
    hold_terminals(data)
    results = PowerGridModel(data).calculate_power_flow(symmetric=False, error_tolerance=1e-11)
    voltages, currents = results["node"]["u_pu"], results["line"]["i_from"] / 1e3
    return {
        "res_bus_3ph": pd.DataFrame(voltages, net.bus.index, [f"vm_{phase}_pu" for phase in "abc"]),
        "res_line_3ph": pd.DataFrame(currents, net.line.index, [f"i_{phase}_from_ka" for phase in "abc"]),
    }
