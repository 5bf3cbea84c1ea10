"""State estimates from pandapower and power-grid-model."""

from __future__ import annotations

import numpy as np
import pandapower as pp
import pandas as pd
from pandapower.estimation import chi2_analysis, estimate, remove_bad_data

from peers import cases, estimation, reference
from peers.powerflow import quiet

SOURCE = reference.tool("pandapower")
ESTIMATE = "state_estimation.estimate"


def estimated(net: cases.Net, powers: bool = True) -> dict[str, pd.DataFrame]:
    """Return the tables to compare."""
    return {
        "res_bus_est": net.res_bus_est[["vm_pu", "va_degree"] + ["p_mw", "q_mvar"] * powers],
        "res_line_est": net.res_line_est[["p_from_mw", "q_to_mvar", "i_ka", "loading_percent"]],
        "res_trafo_est": net.res_trafo_est[["p_hv_mw", "q_lv_mvar", "loading_percent"]],
    }


def from_pandapower(name: str, net: cases.Net, powers: bool = True, **options: object) -> None:
    """Store an estimate from the model's measurements."""
    options = {"tolerance": 1e-9} | options
    estimate(net, **options)
    reference.write(name, ESTIMATE, net, source=SOURCE, tables=estimated(net, powers), options=options)


def three_winding() -> cases.Net:
    """Return a substation whose star point is a zero injection."""
    net = pp.create_empty_network()
    hv, mv, lv, bar, end = (pp.create_bus(net, kv) for kv in (110, 20, 10, 20, 20))
    pp.create_ext_grid(net, hv)
    pp.create_transformer3w(net, hv, mv, lv, "63/25/38 MVA 110/20/10 kV")
    pp.create_switch(net, mv, bar, "b")
    pp.create_line(net, bar, end, 4, "NA2XS2Y 1x240 RM/25 12/20 kV")
    pp.create_loads(net, [mv, lv, bar, end], [2, 9, 3, 5], [1, 3, 1, 2])
    return net


def main() -> None:
    """Write the cases."""
    quiet()
    measure, load = estimation.measure, cases.load
    from_pandapower("case30-everything", measure(load("case30"), "v va injection both-ends current", 1))
    from_pandapower("case30-injections", measure(load("case30"), "v injection", 0.5))
    from_pandapower("case118-flows", measure(load("case118"), "v flow", 1))
    from_pandapower("cigre-mv-open-switches", measure(load("create_cigre_network_mv"), "v injection flow", 0.02))
    net = measure(three_winding(), "v injection both-ends", 0.1)
    from_pandapower("three-winding", net, powers=False, algorithm="wls_with_zero_constraint")

    net = measure(load("case9"), "v injection flow", 1)
    passive = net.measurement.eval("element_type == 'bus' and measurement_type != 'v' and element in (3, 5, 7)")
    net.measurement.loc[passive, ["value", "std_dev"]] = 0, 1e-3  # its own constrained method does not converge here
    estimate(net, tolerance=1e-9)
    net.measurement, constrained = net.measurement[~passive], {"zero_injection": "no_inj_bus"}
    tables = estimated(net)
    reference.write(
        "case9-constraints", ESTIMATE, net, source=SOURCE, tables=tables, options=constrained, tolerance=1e-5
    )

    net = measure(load("case14"), "v injection flow", 1)
    files = {"meters.csv": net.measurement.to_csv(index=False, sep=";", decimal=",")}
    estimate(net, tolerance=1e-9)
    options = {"measurements_file": "meters.csv", "tolerance": 1e-9}
    reference.write(
        "case14-csv", ESTIMATE, "case14", source=SOURCE, tables=estimated(net), options=options, files=files
    )

    for name, error in (("sound", 0), ("gross-error", 25)):
        net = measure(load("case14"), "v injection flow", 1, seed=4)
        net.measurement.loc[30, "value"] += error
        summary = {"bad_data_detected": bool(chi2_analysis(net))}
        reference.write(name, "state_estimation.chi2", net, source=SOURCE, summary=summary)
    given = net.measurement.copy()
    remove_bad_data(net, tolerance=1e-9)
    removed = pd.DataFrame({"measurement_index": given.index.difference(net.measurement.index)})
    tables, net.measurement = estimated(net) | {"res_removed_measurement": removed}, given
    operation, summary = "state_estimation.remove_bad_data", {"success": True}
    reference.write(
        "gross-error", operation, net, source=SOURCE, tables=tables, summary=summary, options={"tolerance": 1e-9}
    )

    net = load("case33bw")
    net.line = net.line[net.line.in_service]
    nodes = estimation.power_grid_model(measure(net, "v injection flow", 0.01), 1e-10)()
    buses = pd.DataFrame({"vm_pu": nodes["u_pu"], "va_degree": np.degrees(nodes["u_angle"])})
    reference.write(
        "case33bw-pgm", ESTIMATE, net, source=reference.tool("power-grid-model"), tables={"res_bus_est": buses}
    )


if __name__ == "__main__":
    main()
