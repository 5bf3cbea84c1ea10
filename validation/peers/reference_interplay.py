"""Reference cases in which a study must honour what a power flow of the same network does, from pandapower."""

from __future__ import annotations

import copy

import pandapower as pp
import pandapower.shortcircuit
import pandas as pd
from pandapower.protection.protection_devices.fuse import Fuse

from peers import cases, contingency, gridctl, reference
from peers.powerflow import quiet
from peers.reference_batch import SOURCE, bisect, flow, store_margin, voltage_slopes

CABLE = "NA2XS2Y 1x185 RM/25 12/20 kV"


def feeder(buses: int) -> cases.Net:
    """Return a chain of 20 kV cables from a grid at bus 0."""
    net = pp.create_empty_network()
    pp.create_buses(net, buses, 20)
    pp.create_ext_grid(net, 0, s_sc_max_mva=500, rx_max=0.1, x0x_max=1, r0x0_max=0.1)
    for bus in range(1, buses):
        pp.create_line(net, bus - 1, bus, 4, CABLE)
    return net


def steps(name: str, net: cases.Net, kinds: tuple[str, ...], factors: list[float], options: gridctl.Options) -> None:
    """Store a series in which each step multiplies the powers of some tables."""
    rows = []
    for factor in factors:
        step = copy.deepcopy(net)
        for kind in kinds:
            step[kind][["p_mw"] if kind == "gen" else ["p_mw", "q_mvar"]] *= factor
        flow(step, **options)
        rows.append(contingency.extremes(step, "ac"))
    options = {"load_scaling" if "load" in kinds else "generation_scaling": factors, **options}
    reference.write(name, "timeseries.ac", net, source=SOURCE, tables={"res_step": pd.DataFrame(rows)}, options=options)


def stored_options() -> None:
    """Store studies of networks whose user_pf_options change the solution."""
    net = cases.load("case14")
    net.gen["slack_weight"], net.line["temperature_degree_celsius"], net.line["alpha"] = 1.0, 80.0, 0.004
    pp.set_user_pf_options(net, distributed_slack=True, consider_line_temperature=True)
    tables = {"res_outage": contingency.solve(net, contingency.each(net, ["gen"]), "ac", {})}
    options = {"outages": "generators"}
    reference.write("stored-options", "contingency.ac", net, source=SOURCE, tables=tables, options=options)
    steps("stored-options", net, ("load",), [0.6, 1.2], {})

    net = feeder(3)
    pp.create_load(net, 2, 3, 1)
    pp.create_gen(net, 2, 0.5, 1.0, min_q_mvar=-1, max_q_mvar=1)
    Fuse(net, pp.create_switch(net, 0, 0, "l"), "HV 100A")
    pp.set_user_pf_options(net, enforce_q_lims=True)
    flow(net)
    tables = {"res_protection": pd.DataFrame({"activation_parameter_value": net.res_switch.i_ka})}
    reference.write("stored-options", "protection.static", net, source=SOURCE, tables=tables)

    tables = {"res_equivalent_ext_grid": pd.DataFrame({"vm_pu": [net.res_bus.vm_pu[1]]}, [1])}
    reduction = {"equivalent_type": "ward", "boundary_buses": [1], "internal_buses": [0], "return_internal": False}
    reference.write("stored-options", "equivalent.reduce", net, source=SOURCE, tables=tables, options=reduction)

    net = feeder(3)
    pp.create_load(net, 2, 3, 1)
    net.line["temperature_degree_celsius"], net.line["alpha"] = 80.0, 0.004
    pp.set_user_pf_options(net, consider_line_temperature=True)
    flow(net)
    tables = {"res_line": net.res_line[["loading_percent"]]}
    reference.write("stored-options", "opf.redispatch", net, source=SOURCE, tables=tables)


def clipped_series() -> None:
    """Store steps on both sides of a static generator's limits."""
    net = feeder(3)
    pp.create_sgen(net, 2, 2, 2, min_q_mvar=-1.5, max_q_mvar=1.5, min_p_mw=0, max_p_mw=3)
    steps("clipped-q", net, ("sgen",), [0.5, 1, 2], {"enforce_q_lims": True})
    pp.set_user_pf_options(net, enforce_p_lims=True)
    steps("clipped-p", net, ("sgen",), [0.5, 1, 2], {})


def zero_limit() -> None:
    """Store a hosting capacity behind a line whose limit is zero, which pandapower's OPF reads as none."""
    net = feeder(3)
    net.line["max_loading_percent"] = [0.0, 100.0]
    pp.create_load(net, 1, 1)
    unit = pp.create_load(net, 2, 0)

    def holds(p_mw: float) -> bool:
        net.load.loc[unit, "p_mw"] = p_mw
        return flow(net) and bool(net.res_line.loading_percent.max() <= 100)

    summary = {"hosting_capacity_mw": bisect(holds, 50)}
    net.load = net.load.drop(unit)
    store_margin("zero-limit", net, "hosting", {"buses": [2], "kind": "load"}, summary)


def asymmetric_growth() -> None:
    """Store the nose of a feeder with both kinds of load."""
    net = feeder(3)
    pp.create_load(net, 1, 10)
    pp.create_asymmetric_load(net, 2, 3, 4, 5)
    grown = copy.deepcopy(net)

    def holds(scaling: float) -> bool:
        grown.load["scaling"] = grown.asymmetric_load["scaling"] = scaling
        return flow(grown)

    store_margin("asymmetric-load", net, "loadability", {}, {"max_scaling": bisect(holds, 50)})


def tripped_load() -> None:
    """Store the restoration after an outage that also trips a load that keeps its supply."""
    net = cases.load("case33bw")
    group = [("line", 6), ("load", 1)]
    before = contingency.solve(net, [group], "ac", {}).lost_load_mw
    net.line.loc[32, "in_service"] = True
    after = contingency.solve(net, [group], "ac", {}).lost_load_mw
    table = pd.DataFrame({"lost_load_mw": before, "restored_load_mw": before - after, "unrestored_load_mw": after})
    options = {"groups": [{"lines": [6], "loads": [1]}]}
    tables = {"res_interruption": table}
    reference.write(
        "tripped-load", "contingency.restoration", "case33bw", source=SOURCE, tables=tables, options=options
    )


def emergency_ratings() -> None:
    """Store the secure dispatch over two equal lines, which is the optimum with one of them at its emergency rating."""
    net = feeder(2)
    pp.create_line(net, 0, 1, 4, CABLE)
    pp.create_load(net, 1, 20)
    pp.create_poly_cost(net, 0, "ext_grid", 10)
    pp.create_poly_cost(net, pp.create_gen(net, 1, 0, min_p_mw=0, max_p_mw=20, controllable=True), "gen", 50)
    net.line["max_loading_percent"], net.line["max_loading_percent_nminus1"] = 100.0, 130.0
    after = copy.deepcopy(net)
    after.line["max_loading_percent"], after.line["in_service"] = 130.0, [True, False]
    pp.rundcopp(after)
    summary = {"objective": after.res_cost}
    reference.write("emergency-ratings", "opf.secure_dc", net, source=SOURCE, summary=summary, tolerance=1e-5)


def store_fault(name: str, net: cases.Net, twin: cases.Net, fault: str) -> None:
    """Store the fault currents of a network that pandapower cannot study, from a twin that it can."""
    pandapower.shortcircuit.calc_sc(twin, fault=fault)
    tables = {"res_bus_sc": twin.res_bus_sc[["ikss_ka"]]}
    reference.write(name, "short_circuit.iec60909", net, source=SOURCE, tables=tables, options={"fault": fault})


def series_capacitor() -> None:
    """Store faults behind a TCSC, whose twin is the reactance that a power flow gives it."""
    twin = feeder(2)
    pp.create_bus(twin, 20)
    net = copy.deepcopy(twin)
    pp.create_tcsc(net, 1, 2, 1, -10, 0, 100, controllable=False)
    pp.create_line(net, 1, 2, 50, CABLE)  # pandapower finds no path through a TCSC alone
    pp.create_line(twin, 1, 2, 50, CABLE)
    flow(net)
    pp.create_impedance(twin, 1, 2, 0, net.res_tcsc.x_ohm[0] / 20**2, 1)
    store_fault("tcsc", net, twin, "3ph")


def compensator() -> None:
    """Store studies beside an SVC that has moved from its given firing angle."""
    net = feeder(3)
    pp.create_load(net, 2, 3, 1)
    pp.create_svc(net, 2, 10, -40, 1.0, 145)
    flow(net)
    reference.write("svc", "opf.redispatch", net, source=SOURCE, tables={"res_bus": net.res_bus[["vm_pu"]]})

    tables, options = {"res_voltage_sensitivity": voltage_slopes(net, 1)}, {"injection_buses": [1]}
    reference.write("svc", "sensitivity.voltage", net, source=SOURCE, tables=tables, options=options, tolerance=1e-8)

    for bus, row in net.res_bus.iterrows():
        for kind, value in (("v", row.vm_pu), ("p", row.p_mw), ("q", row.q_mvar)):
            pp.create_measurement(net, kind, "bus", value, 0.01, bus)
    tables = {"res_bus_est": net.res_bus[["vm_pu", "va_degree", "q_mvar"]]}
    reference.write("svc", "state_estimation.estimate", net, source=SOURCE, tables=tables)


def main() -> None:
    """Write all the cases."""
    quiet()
    stored_options()
    clipped_series()
    zero_limit()
    asymmetric_growth()
    tripped_load()
    emergency_ratings()
    series_capacitor()
    compensator()


if __name__ == "__main__":
    main()
