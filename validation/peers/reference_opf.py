"""Optimal power flows and Ward equivalents from pandapower."""

from __future__ import annotations

import pandapower as pp
from pandapower.grid_equivalents import get_equivalent

from peers import cases, reference
from peers.opf import SOLVERS, flexible
from peers.powerflow import quiet

SOURCE = reference.tool("pandapower")
# pandapower's own tolerances leave its dispatch a few kW from the optimum.
TIGHT = {f"PDIPM_{name}": 1e-9 for name in ("COMPTOL", "COSTTOL")}


def no_costs() -> cases.Net:
    """Return a network with a three-winding transformer and 150° shifts, whose generation is minimised."""
    net = pp.create_empty_network()
    hv, mv, lv, end = (pp.create_bus(net, kv, min_vm_pu=0.95, max_vm_pu=1.05) for kv in (110, 20, 10, 20))
    pp.create_ext_grid(net, hv)
    pp.create_transformer3w(net, hv, mv, lv, "63/25/38 MVA 110/20/10 kV", max_loading_percent=100)
    net.trafo3w[["shift_mv_degree", "shift_lv_degree"]] = 150.0
    pp.create_line(net, mv, end, 6, "NA2XS2Y 1x240 RM/25 12/20 kV", max_loading_percent=100)
    pp.create_loads(net, [lv, end], [12, 8], [3, 2])
    pp.create_sgen(net, end, 1, controllable=True, min_p_mw=0, max_p_mw=5, min_q_mvar=-1, max_q_mvar=1)
    return net


def optimum(name: str, source: str | cases.Net, dispatch: bool = True, **ac_options: object) -> None:
    """Store both optima of a network."""
    for operation, solve in SOLVERS.items():
        net = cases.load(source) if isinstance(source, str) else source
        solve(net, numba=False, **(ac_options if operation == "opf.ac" else {}), **(TIGHT if dispatch else {}))
        kinds = ("gen", "ext_grid", "sgen", "load", "storage") if dispatch else ()
        tables = {f"res_{kind}": net[f"res_{kind}"][["p_mw"]] for kind in kinds}
        if dispatch:
            tables["res_bus"] = net.res_bus[["lam_p"] + ["vm_pu"] * (operation == "opf.ac")]
        summary = {"objective": float(net.res_cost)}
        reference.write(name, operation, source, source=SOURCE, tables=tables, summary=summary, tolerance=1e-5)


def ward(case: str, boundary: list[int], internal: list[int]) -> None:
    """Store the impedances between the boundary buses."""
    net = cases.load(case)
    pp.runpp(net, numba=False)
    branches = get_equivalent(net, "ward", boundary, internal, numba=False).impedance
    branches = branches.sort_values(["to_bus", "from_bus"]).reset_index()[["from_bus", "to_bus", "rft_pu", "xft_pu"]]
    options = {"equivalent_type": "ward", "boundary_buses": boundary, "internal_buses": internal}
    tables = {"res_equivalent_impedance": branches.astype({"from_bus": int, "to_bus": int})}
    reference.write(case, "equivalent.reduce", case, source=SOURCE, tables=tables, options=options)


def main() -> None:
    """Write the cases."""
    quiet()
    for case in ("case9", "case14"):
        optimum(case, case)
    for case in ("case5", "case30", "case24_ieee_rts", "ieee39", "case118", "GBreducednetwork", "case6ww"):
        optimum(case, case, dispatch=False, init="pf")
    optimum("flexible", flexible(piecewise=False), dispatch=False)
    optimum("piecewise", flexible(piecewise=True), dispatch=False)
    optimum("no-costs", no_costs(), dispatch=False, calculate_voltage_angles=False, **TIGHT)  # else pandapower fails
    ward("case9", [4, 8], [0])
    ward("case39", [2, 8, 14], [3])


if __name__ == "__main__":
    main()
