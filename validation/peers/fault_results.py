"""pandapower's fault, protection and three-phase results, less the cells where docs/ explains a difference."""

from __future__ import annotations

import copy
import logging
import warnings
from typing import Any

import pandapower as pp
import pandas as pd
from pandapower.protection.run_protection import calculate_protection_times
from pandapower.shortcircuit import calc_sc

from peers.cases import Net

Tables = dict[str, pd.DataFrame]

warnings.simplefilter("ignore")
logging.getLogger("pandapower").setLevel(logging.ERROR)


def short_circuit(net: Net, options: dict[str, Any]) -> Tables:
    """Return the tables of calc_sc."""
    net = copy.deepcopy(net)
    if options.get("use_pre_fault_voltage"):
        pp.runpp(net, numba=False, tolerance_mva=1e-10)
    net.switch = net.switch.drop(columns="in_ka")  # calc_sc fails on it if no switch has a current
    net.sn_mva = 1  # its method B weighs the sources rightly only on this base
    net.ward["qz_mvar"] *= -1  # it reads this with the opposite sign to its power flow's
    calc_sc(net, **options)
    buses = net.res_bus_sc.dropna(axis="columns", how="all")
    if options.get("ith"):
        buses = buses[buses.ith_ka != buses.ikss_ka]  # it drops the direct current's heat if κ is above 1.99
    if options.get("fault") == "1ph":
        # pandapower leaves a power station's corrections as they are for a fault at its generator.
        buses = buses.drop(net.gen.bus[net.gen.power_station_trafo.notna()] if len(net.gen) else [])
        if options.get("case") != "min" and net.sgen.current_source.any():
            # It adds the converters' three-phase current even where no neutral is earthed.
            buses = buses[(buses.xk0_ohm > 0) & (buses.rk0_ohm < net.bus.vn_kv[buses.index] ** 2 * 100)]
    tables = {"res_bus_sc": buses}
    for kind in ("line", "trafo", "trafo3w", "switch") if options.get("branch_results") else ():
        table = net[f"res_{kind}_sc"].dropna(axis="columns", how="all").replace(1e10, 0)  # its mark for no current
        # The angle of no current or voltage is rounding noise.
        tables[f"res_{kind}_sc"] = table[[name for name in table if not name.endswith("_degree")]]
    return tables


def three_phase(net: Net) -> Tables:
    """Return the tables of runpp_3ph, iterated further than it stops by itself."""
    net = copy.deepcopy(net)
    net.sn_mva = 0.03  # its stopping test is fixed in per unit
    net.trafo.loc[net.trafo.vector_group == "Yzn", ["vk0_percent", "vkr0_percent"]] *= net.sn_mva  # undoes its factor
    pp.runpp_3ph(net, numba=False, max_iteration=200, tolerance_mva=1e-8)
    kinds = ["bus", "line", "trafo", "ext_grid", "load", "sgen", "asymmetric_load", "asymmetric_sgen"]
    tables = {f"res_{kind}_3ph": net[f"res_{kind}_3ph"].dropna(axis="columns", how="all") for kind in kinds}
    # It takes the negative-sequence admittance for the zero-sequence one in an external grid's own power.
    unlike = net.ext_grid[(net.ext_grid.x0x_max != 1) | (net.ext_grid.r0x0_max != net.ext_grid.rx_max)]
    tables["res_ext_grid_3ph"] = tables["res_ext_grid_3ph"].drop(unlike.index)
    tables["res_bus_3ph"] = tables["res_bus_3ph"].drop(unlike.bus)
    return tables


def protection(net: Net, options: dict[str, Any]) -> Tables:
    """Return the table of calculate_protection_times."""
    net = copy.deepcopy(net)
    if options["scenario"] == "sc":
        calc_sc(net, bus=options.get("bus"), branch_results=True)
    else:
        pp.runpp(net, numba=False)
    table = calculate_protection_times(net, options["scenario"])
    return {"res_protection": table.astype({"trip_melt_time_s": float})}
