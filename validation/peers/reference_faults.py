"""Write the reference cases of short circuits, protection and three-phase power flows."""

from __future__ import annotations

from typing import Any

import pandapower as pp
import pandas as pd
from pandapower.protection.protection_devices.fuse import Fuse
from pandapower.protection.protection_devices.ocrelay import OCRelay

from peers import cases, fault_networks, fault_results, reference
from peers.differential_faults import SHORT_CIRCUIT, THREE_PHASE, studies

PANDAPOWER = reference.tool("pandapower")
REPORT = "IEC TR 60909-4, as transcribed in pandapower's sources"


def sample(tables: fault_results.Tables, rows: int = 40) -> fault_results.Tables:
    """Keep a few evenly spaced rows of each table."""
    return {name: table.iloc[:: max(1, len(table) // rows)] for name, table in tables.items()}


def published() -> None:
    """Store the currents that the standard's report prints for its test network, to the digits that it gives."""
    net = fault_networks.iec_60909_4()

    def store(name: str, options: dict[str, Any], tolerance: float, **columns: list[float]) -> None:
        table = pd.DataFrame(columns).rename(lambda row: row + 1)
        found = {"res_bus_sc": table}
        reference.write(name, SHORT_CIRCUIT, net, source=REPORT, tables=found, options=options, tolerance=tolerance)

    initial = [40.6447, 31.7831, 19.6730, 16.2277, 33.1894, 37.5629, 25.5895, 13.5778]
    peak = [100.5677, 80.6079, 45.8111, 36.8427, 83.4033, 98.1434, 51.6899, 36.9227]
    store("iec-60909-4-3ph", {"ip": True}, 5e-6, ikss_ka=initial, ip_ka=peak)
    initial, peak = [24.6526, 15.9722, 10.4106, 9.0498], [60.9982, 40.5086, 24.2424, 20.5464]
    store("iec-60909-4-1ph", {"ip": True, "fault": "1ph"}, 5e-6, ikss_ka=initial, ip_ka=peak)
    breaking = [40.645, 31.570, 19.388, 16.017, 32.795, 34.028, 23.212, 13.578]
    store("iec-60909-4-breaking", {"ib": True}, 1e-4, ib_ka=breaking)


def known_networks() -> None:
    """Store faults and flows on CIGRE's networks, Oberrhein and the European low-voltage feeder."""
    peak = {"ip": True, "ith": True}
    every: list[dict[str, Any]] = [peak, peak | {"fault": "2ph", "case": "min", "lv_tol_percent": 6}, {"fault": "1ph"}]
    for name in ("create_cigre_network_hv", "create_cigre_network_mv", "create_cigre_network_lv", "mv_oberrhein"):
        net = fault_networks.complete(cases.load(name))
        for table in ("bus", "line"):
            net[table]["geo"] = None
        for options in every:
            tables = sample(fault_results.short_circuit(net, options))
            case = f"{name}-{options.get('fault', '3ph')}"
            reference.write(case, SHORT_CIRCUIT, net, source=PANDAPOWER, tables=tables, options=options)
        if not len(net.gen):
            reference.write(
                name, THREE_PHASE, net, source=PANDAPOWER, tables=sample(fault_results.three_phase(net), 10)
            )

    feeder, cigre = "ieee_european_lv_asymmetric", "create_cigre_network_mv"
    registered: list[tuple[str, str, dict[str, Any]]] = [
        ("european-lv-3ph", feeder, peak),
        ("european-lv-1ph", feeder, {"fault": "1ph"}),
        ("cigre-mv-branches", cigre, {"bus": 8, "branch_results": True} | peak),
        ("cigre-mv-method-b", cigre, {"kappa_method": "B", "ip": True}),
    ]
    for case, name, options in registered:
        tables = sample(fault_results.short_circuit(cases.load(name), options))
        reference.write(case, SHORT_CIRCUIT, name, source=PANDAPOWER, tables=tables, options=options)
    tables = sample(fault_results.three_phase(cases.load(feeder)))
    reference.write("european-lv", THREE_PHASE, feeder, source=PANDAPOWER, tables=tables)


def random_networks() -> None:
    """Store a few of the differential test's draws: between them they have every kind of equipment."""
    for seed in (1, 6, 11):
        for net, drawn in studies(seed):
            for study in drawn:
                if seed == 1 or study.peer == "pandapower":
                    name, source = f"random-{seed}-{study.name}", reference.tool(study.peer)
                    reference.write(
                        name, study.operation, net, source=source, tables=study.tables, options=study.options
                    )


def protection() -> None:
    """Store the times of each kind of relay, and of fuses from their first point to past their last."""
    net = pp.create_empty_network()
    pp.create_buses(net, 5, 20, geodata=[(bus, 0) for bus in range(5)])
    pp.create_ext_grid(net, 0, s_sc_max_mva=100, rx_max=0.1)
    for start, end in [(0, 1), (1, 2), (2, 3), (1, 4)]:
        line = pp.create_line(net, start, end, 3, "NAYY 4x50 SE", geodata=[(start, 0), (end, 0)])
        pp.create_switch(net, start, line, "l")
    times = {"DTOC": [0.07, 0.5, 0.3], "IDMT": [1, 0.5], "IDTOC": [0.07, 0.5, 0.3, 1, 0.5]}
    for switch, kind, curve in [
        (0, "IDTOC", "standard_inverse"),
        (0, "IDMT", "long_inverse"),
        (1, "IDMT", "very_inverse"),
        (1, "IDMT", "extremely_inverse"),
        (2, "DTOC", "standard_inverse"),
        (2, "IDMT", "standard_inverse"),
        (3, "DTOC", "standard_inverse"),
    ]:
        OCRelay(net, switch, kind, times[kind], curve_type=curve, overwrite=False)
    for fuse in ("HV 200A", "HV 160A", "HV 25A", "HV 6.3A", "Siemens NH-2-630", "Siemens NH-1-16", "Siemens NH-2-224"):
        Fuse(net, 1, fuse)
    pp.create_load(net, 3, 7.0)
    scenarios: dict[str, dict[str, Any]] = {"fault": {"scenario": "sc", "bus": 3}, "load-flow": {"scenario": "pp"}}
    for name, options in scenarios.items():
        tables = fault_results.protection(net, options)
        reference.write(name, "protection.static", net, source=PANDAPOWER, tables=tables, options=options)


if __name__ == "__main__":
    published()
    known_networks()
    random_networks()
    protection()
