"""Write what pandapower gives for creators, edits, topology and limits.

Topology goes to validation/reference. The rest needs several calls, so it is stored as conversations for
validation/e2e/protocol_test.go: "$N.field" stands for a field of step N's result, and a result must contain
what its step expects.
"""

from __future__ import annotations

import copy
import gzip
import json
from functools import partial
from typing import Any

import networkx as nx
import pandapower as pp
import pandas as pd
from pandapower import toolbox, topology

from peers import cases, gridctl, reference

SOURCE = reference.tool("pandapower")
TARGET = gridctl.ROOT / "validation" / "e2e" / "testdata" / "protocol.json.gz"
Step = dict[str, Any]

LINE = {"length_km": 2, "r_ohm_per_km": 0.2, "x_ohm_per_km": 0.3, "c_nf_per_km": 10, "max_i_ka": 0.4}
TRAFO = {"sn_mva": 40, "vn_hv_kv": 110, "vn_lv_kv": 20, "vkr_percent": 0.3, "vk_percent": 12, "pfe_kw": 9}
TRAFO |= {"i0_percent": 0.1}
TAPS = {"tap_side": "hv", "tap_neutral": 1, "tap_min": -4, "tap_max": 4, "tap_step_percent": 1.5}
EARTH = {"vector_group": "Dyn", "vk0_percent": 11, "vkr0_percent": 0.3, "mag0_percent": 100, "mag0_rx": 0}
WINDINGS = {
    f"{quantity}_{side}_{unit}": value
    for quantity, unit, values in (
        ("vn", "kv", (110, 20, 10)),
        ("sn", "mva", (40, 20, 20)),
        ("vk", "percent", (10, 11, 12)),
        ("vkr", "percent", (0.3, 0.3, 0.4)),
    )
    for side, value in zip(("hv", "mv", "lv"), values, strict=True)
} | {"pfe_kw": 30, "i0_percent": 0.1}
WARD = {"ps_mw": 1, "qs_mvar": 2, "pz_mw": 3, "qz_mvar": 4}
THYRISTOR = {"x_l_ohm": 1, "x_cvar_ohm": -10, "thyristor_firing_angle_degree": 140}
CONVERTER = {"r_ohm": 0.1, "x_ohm": 5, "r_dc_ohm": 0.1}
ENDS = {"from_bus": 1, "to_bus": 2}
DC_ENDS = {"from_bus_dc": 0, "to_bus_dc": 1}
CABLE = "NA2XS2Y 1x185 RM/25 12/20 kV"
ELEMENTS: list[tuple[str, dict[str, Any]]] = [
    ("bus", {"vn_kv": 110, "name": "HV"}),
    ("buses", {"nr_buses": 2, "vn_kv": 20, "name": ["A", "B"]}),
    ("bus", {"vn_kv": 10, "min_vm_pu": 0.95, "max_vm_pu": 1.05, "zone": "north"}),
    ("bus", {"vn_kv": 20, "index": 9, "in_service": False}),
    ("bus", {"vn_kv": 20}),
    ("ext_grid", {"bus": 0, "s_sc_max_mva": 1000, "rx_max": 0.1, "x0x_max": 1, "r0x0_max": 0.1}),
    ("line", ENDS | {"length_km": 3, "std_type": CABLE, "parallel": 2, "max_loading_percent": 80}),
    ("line_from_parameters", ENDS | LINE | {"r0_ohm_per_km": 1, "x0_ohm_per_km": 2, "c0_nf_per_km": 3}),
    ("lines", {"from_buses": [1, 2], "to_buses": [9, 10], "length_km": [1, 2], "std_type": CABLE}),
    ("transformer", {"hv_bus": 0, "lv_bus": 1, "std_type": "25 MVA 110/20 kV", "tap_pos": 2}),
    ("transformer_from_parameters", {"hv_bus": 0, "lv_bus": 2} | TRAFO | TAPS | EARTH),
    ("transformer3w", {"hv_bus": 0, "mv_bus": 1, "lv_bus": 3, "std_type": "63/25/38 MVA 110/20/10 kV"}),
    ("transformer3w_from_parameters", {"hv_bus": 0, "mv_bus": 1, "lv_bus": 3} | WINDINGS | TAPS),
    ("load", {"bus": 2, "p_mw": 2}),
    ("load", {"bus": 2, "p_mw": 2, "controllable": True, "max_p_mw": 3, "const_z_p_percent": 30}),
    ("loads", {"buses": [1, 3], "p_mw": [1, 2], "q_mvar": 0.5}),
    ("load_from_cosphi", {"bus": 2, "sn_mva": 2, "cos_phi": 0.9, "mode": "underexcited", "name": "pump"}),
    ("sgen", {"bus": 2, "p_mw": 1, "sn_mva": 2, "k": 1.2}),
    ("sgen_from_cosphi", {"bus": 2, "sn_mva": 2, "cos_phi": 0.95, "mode": "underexcited"}),
    ("gen", {"bus": 3, "p_mw": 4, "xdss_pu": 0.2, "rdss_ohm": 0.1, "vn_kv": 10.5, "cos_phi": 0.8, "sn_mva": 9}),
    ("gen", {"bus": 3, "p_mw": 1, "min_p_mw": 0, "max_p_mw": 5, "controllable": False}),
    ("storage", {"bus": 2, "p_mw": 1, "max_e_mwh": 4}),
    ("motor", {"bus": 3, "pn_mech_mw": 0.5, "cos_phi": 0.85}),
    ("asymmetric_load", {"bus": 3, "p_a_mw": 0.1, "q_c_mvar": 0.05}),
    ("asymmetric_sgen", {"bus": 3, "p_b_mw": 0.1}),
    ("shunt", {"bus": 3, "q_mvar": 1}),
    ("shunt_as_capacitor", {"bus": 2, "q_mvar": 2, "loss_factor": 0.01}),
    ("impedance", ENDS | {"rft_pu": 0.01, "xft_pu": 0.1, "sn_mva": 10, "bf_pu": 0.02, "xtf_pu": 0.2}),
    ("series_reactor_as_impedance", ENDS | {"r_ohm": 0.1, "x_ohm": 2, "sn_mva": 10, "r0_ohm": 1, "x0_ohm": 3}),
    ("ward", {"bus": 2} | WARD),
    ("xward", {"bus": 2, "r_ohm": 1, "x_ohm": 9, "vm_pu": 1.01} | WARD),
    ("dcline", ENDS | {"p_mw": 1, "loss_percent": 1, "loss_mw": 0.1, "vm_from_pu": 1, "vm_to_pu": 1}),
    ("svc", {"bus": 2, "set_vm_pu": 1} | THYRISTOR),
    ("tcsc", ENDS | {"set_p_to_mw": -1} | THYRISTOR),
    ("ssc", {"bus": 2, "r_ohm": 0.1, "x_ohm": 5}),
    ("buses_dc", {"nr_buses_dc": 2, "vn_kv": 150}),
    ("line_dc", DC_ENDS | {"length_km": 9, "std_type": "2400-CU"}),
    ("line_dc_from_parameters", DC_ENDS | {"length_km": 9, "r_ohm_per_km": 0.1, "max_i_ka": 1}),
    ("vsc", {"bus": 1, "bus_dc": 0} | CONVERTER),
    ("load_dc", {"bus_dc": 1, "p_dc_mw": 1}),
    ("source_dc", {"bus_dc": 0}),
    ("switch", {"bus": 1, "element": 0, "et": "l", "closed": False}),
    ("switches", {"buses": [0, 1], "elements": [0, 2], "et": ["t", "b"]}),
    ("measurement", {"meas_type": "v", "element_type": "bus", "value": 1, "std_dev": 0.01, "element": 1}),
    ("measurement", {"meas_type": "p", "element_type": "line", "value": 1, "std_dev": 1, "element": 1, "side": "to"}),
    ("poly_cost", {"element": 0, "et": "gen", "cp1_eur_per_mw": 20, "cp2_eur_per_mw2": 0.1}),
    ("pwl_cost", {"element": 1, "et": "gen", "points": [[0, 2, 10], [2, 5, 15]]}),
    ("group", {"element_types": ["bus", "load"], "element_indices": [[1, 2], [0]], "name": "feeder"}),
]


def step(capability: str, expect: object = None, **arguments: object) -> Step:
    """Return one call and what its result must contain."""
    return {"capability": capability, "arguments": arguments, "expect": expect or {}}


def rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Return a table as a page shows it, where an empty text, or one made of NaN, is null."""
    table = table.rename_axis("index").reset_index().replace({"": None, "nan": None})
    found: list[dict[str, Any]] = json.loads(table.to_json(orient="records", double_precision=12))
    return found


def table_steps(net: cases.Net, context: str, columns: list[str] | None = None) -> list[Step]:
    """Expect the first page of every table of a network."""
    steps = []
    for name, whole in net.items():
        if isinstance(whole, pd.DataFrame) and len(whole) and not name.startswith(("res_", "_")):
            table = whole.dropna(axis=1, how="all") if columns is None else whole[columns]
            expect = {"row_count": len(table), "rows": rows(table.head(50))}
            query = {"dataset": f"network.{name}", "select": ["index", *table.columns]}
            steps.append(step("model.dataset.query", expect, context_ref=context, **query))
    return steps


def creators() -> list[Step]:
    """Make one network with every kind of creator."""
    net = pp.create_empty_network()
    for creator, arguments in ELEMENTS:
        getattr(pp, f"create_{creator}")(net, **arguments)
    net.line["g0_us_per_km"] = net.line.g0_us_per_km.fillna(0)  # the same thing, which pandapower writes both ways
    elements = [{"id": f"e{i}", "creator": c, "arguments": a} for i, (c, a) in enumerate(ELEMENTS)]
    return [step("model.create", name="all", elements=elements), *table_steps(net, "$0.context_ref")]


def derived(case: str, net: cases.Net, *patches: Step) -> list[Step]:
    """Expect patches to give the voltages of a network edited in pandapower. The result is step 2."""
    pp.runpp(net, numba=False)
    voltages = net.res_bus[["vm_pu", "va_degree"]]
    page = {"row_count": len(voltages), "rows": rows(voltages.head(100))}
    query = {"dataset": "result.res_bus", "select": ["index", *voltages.columns]}
    return [
        step("context.open", model_id=case),
        step("model.revision.derive", context_ref="$0.context_ref", patches=patches),
        step("analysis.powerflow.ac.run", context_ref="$1.context_ref"),
        step("result.dataset.query", page, result_ref="$2.result_ref", **query),
    ]


def dropped_buses() -> list[Step]:
    """Drop buses with what is attached to them."""
    net, buses = cases.load("example_multivoltage"), [33, 45]
    toolbox.drop_buses(net, buses)
    patch = {"operation": "drop", "kind": "bus", "selector": {"indices": buses}}
    return [*derived("example_multivoltage", net, patch), *table_steps(net, "$1.context_ref", [])]


def named_case() -> list[Step]:
    """Apply a scenario that pandapower publishes."""
    net = pp.networks.mv_oberrhein("generation")
    return derived("mv_oberrhein", net, {"operation": "apply_case", "case": "generation"})


def stressed() -> list[Step]:
    """Edit by selector, then check the limits, rank the violations and compare with the base."""
    base = cases.load("case30")
    net = copy.deepcopy(base)
    net.load[["p_mw", "q_mvar"]] *= 250 / net.load.p_mw.sum()
    net.gen.loc[net.gen.p_mw.idxmax(), "in_service"] = False
    net.load.loc[net.load.p_mw > 20, "q_mvar"] += 5
    largest = {"sort": {"field": "p_mw", "direction": "descending"}, "limit": 1}
    heavy = {"filters": [{"field": "p_mw", "operator": "gt", "value": 20}]}
    steps = derived(
        "case30",
        net,
        {"operation": "scale", "kind": "load", "selector": {"where": {}}, "fields": ["p_mw", "q_mvar"], "total": 250},
        {"operation": "in_service", "kind": "gen", "selector": largest, "value": False},
        {"operation": "shift", "kind": "load", "selector": heavy, "fields": ["q_mvar"], "amount": 5},
    )
    loading, vm = net.res_line.loading_percent, net.res_bus.vm_pu
    found = [
        {"element_kind": kind, "pandapower_index": index, "value": value, "limit": limit}
        for kind, values, limit in (("line", loading[loading > 100], 100), ("bus", vm[vm < 0.96], 0.96))
        for index, value in values.items()
    ]
    scores = [abs(v["value"] / v["limit"] - 1) * (3 if v["element_kind"] == "line" else 2) for v in found]
    ranked = sorted((v | {"risk_score": s} for v, s in zip(found, scores, strict=True)), key=lambda v: -v["risk_score"])
    pp.runpp(base, numba=False)
    changes = (vm - base.res_bus.vm_pu).nsmallest(3)
    compared = [{"key": {"index": index}, "values": {"vm_pu": {"delta": delta}}} for index, delta in changes.items()]
    checked = {"status": "succeeded", "summary": {"within_limits": False}, "violations": found}
    comparison = {"dataset": "result.res_bus", "fields": ["vm_pu"], "order": "largest_decrease", "limit": 3}
    results = {"base_result_ref": "$6.result_ref", "candidate_result_ref": "$2.result_ref"}
    return [
        *steps,
        step("analysis.result.violations.evaluate", checked, result_ref="$2.result_ref", limits={"min_vm_pu": 0.96}),
        step("analysis.result.risk.rank", {"rankings": ranked[:5]}, result_ref="$4.result_ref", limit=5),
        step("analysis.powerflow.ac.run", context_ref="$0.context_ref"),
        step("result.compare", {"matched_row_count": len(vm), "rows": compared}, **results, **comparison),
    ]


def components(case: str) -> list[Step]:
    """Take every fourth line out, and list what stays connected."""
    net = cases.load(case)
    out = net.line.index[::4].tolist()
    net.line.loc[out, "in_service"] = False
    found = sorted(sorted(map(int, buses)) for buses in topology.connected_components(topology.create_nxgraph(net)))
    patch = {"operation": "in_service", "kind": "line", "selector": {"indices": out}, "value": False}
    listed = {"component_count": len(found), "components": [{"bus_indices": buses[:200]} for buses in found]}
    lost = {"summary": {"unsupplied_bus_count": len(topology.unsupplied_buses(net))}}
    return [
        step("context.open", model_id=case),
        step("model.revision.derive", context_ref="$0.context_ref", patches=[patch]),
        step("topology.components.get", listed, context_ref="$1.context_ref"),
        step("analysis.run", lost, context_ref="$1.context_ref", operation="topology.unsupplied", options={}),
    ]


def write_topology(case: str, *, respect_switches: bool) -> None:
    """Store the distances, neighbours and a path from the first slack."""
    net = cases.load(case)
    source = int(net.ext_grid.bus.iloc[0])
    name = case + ("" if respect_switches else "-closed")
    options = {"source_bus": source, "respect_switches": respect_switches}
    graph = topology.create_nxgraph(net, respect_switches=respect_switches)
    km = pd.Series(nx.single_source_dijkstra_path_length(graph, source), dtype=float).sort_index()
    table = pd.DataFrame({"bus_index": km.index, "distance_km": km.to_numpy()})
    write = partial(reference.write, name, network=case, source=SOURCE)
    write("topology.distances", options=options, tables={"res_topology_distance": table})
    hops = pd.Series(nx.single_source_shortest_path_length(graph, source)).sort_index().sort_values(kind="stable")
    table = pd.DataFrame({"bus_index": hops.index, "depth": hops.to_numpy()}).query("depth <= 5")
    near = {"res_topology_neighbor": table}
    write("topology.neighbors", options=options | {"max_depth": 5}, tables=near, summary={"bus_count": len(table)})
    write("topology.path", options=options | {"target_bus": int(hops.idxmax())}, summary={"hop_count": int(hops.max())})


if __name__ == "__main__":
    conversations = {"creators": creators(), "drop": dropped_buses(), "case": named_case(), "limits": stressed()}
    for registered in ("example_multivoltage", "mv_oberrhein"):
        conversations[f"components of {registered}"] = components(registered)
        write_topology(registered, respect_switches=registered != "mv_oberrhein")
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_bytes(gzip.compress(json.dumps({"source": SOURCE, "cases": conversations}).encode(), mtime=0))
