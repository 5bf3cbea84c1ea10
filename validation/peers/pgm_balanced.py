"""Give a balanced pandapower network of lines and loads to power-grid-model."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import power_grid_model as pgm

from peers.cases import Net

Input = dict[pgm.ComponentType, np.ndarray]


def add(data: Input, name: str, columns: Mapping[str, Any]) -> None:
    """Add a kind of component with the next ids. Its first column gives their number."""
    table = pgm.initialize_array("input", name, len(next(iter(columns.values()))))
    table["id"] = sum(map(len, data.values())) + np.arange(len(table))
    for column, values in columns.items():
        table[column] = values
    data[pgm.ComponentType(name)] = table


def balanced(net: Net) -> Input:
    """Return power-grid-model's input. The buses must be indexed from 0."""
    line, load, km = net.line, net.load, net.line.length_km
    components = {
        "node": {"u_rated": net.bus.vn_kv * 1e3},
        "line": {"from_node": line.from_bus, "to_node": line.to_bus, "from_status": 1, "to_status": 1, "tan1": 0}
        | {"r1": line.r_ohm_per_km * km, "x1": line.x_ohm_per_km * km, "c1": line.c_nf_per_km * km * 1e-9, "i_n": 400},
        "sym_load": {"node": load.bus, "status": 1, "type": pgm.LoadGenType.const_power}
        | {"p_specified": load.p_mw * 1e6, "q_specified": load.q_mvar * 1e6},
        "source": {"node": net.ext_grid.bus, "status": 1, "u_ref": net.ext_grid.vm_pu, "sk": 1e20},
    }
    data: Input = {}
    for name, columns in components.items():
        add(data, name, columns)
    return data
