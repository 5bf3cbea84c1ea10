"""Write pandapower's tables, creator signatures and standard types, for `make catalog` to embed."""

from __future__ import annotations

import inspect
import json
import math
import sys
from pathlib import Path
from typing import Any

import pandapower
import pandas as pd

CREATORS = [
    *("bus", "bus_dc", "ext_grid", "gen", "storage", "motor", "shunt", "shunt_as_capacitor", "ward", "xward"),
    *(name for kind in ("load", "sgen") for name in (kind, f"asymmetric_{kind}", f"{kind}_from_cosphi")),
    *(kind + way for kind in ("line", "line_dc", "transformer", "transformer3w") for way in ("", "_from_parameters")),
    *("dcline", "switch", "impedance", "series_reactor_as_impedance", "svc", "ssc", "tcsc"),
    *("vsc", "vsc_stacked", "vsc_bipolar", "load_dc", "source_dc"),
    *("measurement", "poly_cost", "pwl_cost", "group", "group_from_dict"),
]
STRUCTURED = {"geodata", "points", "element_types", "element_indices", "element_index", "elements_dict"}
TEXTS = {
    *("name", "type", "zone", "geo", "std_type", "et", "side", "mode", "vector_group", "curve_style"),
    *("reference_column", "reference_columns", "tap_side", "tap2_side"),
}
INTEGERS = {"index", "element", "parallel", "power_station_trafo", "ref_bus"}


def type_of(name: str, hint: str) -> str:
    """Return our name for the type of a field, given its dtype or annotation."""
    if name in STRUCTURED:
        return "json"
    if name in TEXTS or name.endswith("_type") or name.startswith("control_mode"):
        return "string"
    if name in INTEGERS or name.startswith("id_") or "bus" in name.split("_"):
        return "integer"
    return "boolean" if "bool" in hint else "number"


def parameters(creator: str) -> list[dict[str, Any]]:
    """Return a creator's arguments. A default of NaN or None is left out."""
    found = []
    for p in inspect.signature(getattr(pandapower, f"create_{creator}")).parameters.values():
        if p.name in {"net", "kwargs", "coords"}:
            continue
        entry: dict[str, Any] = {"name": p.name, "type": type_of(p.name, f"{p.annotation} {type(p.default)}")}
        if p.default is p.empty:
            entry["required"] = True
        elif p.default is not None and not (isinstance(p.default, float) and math.isnan(p.default)):
            entry["default"] = p.default
        found.append(entry)
    return found


def catalog() -> dict[str, dict[str, Any]]:
    """Return the three sections. Fuses are left to the protection study, which holds their curves."""
    net = pandapower.create_empty_network()
    return {
        "tables": {
            name: [{"name": column, "type": type_of(column, str(dtype))} for column, dtype in frame.dtypes.items()]
            for name, frame in net.items()
            if isinstance(frame, pd.DataFrame) and not name.startswith(("res_", "_", "controller"))
        },
        "creators": {creator: parameters(creator) for creator in CREATORS},
        "types": {kind: types for kind, types in net.std_types.items() if kind != "fuse"},
    }


def section(entries: dict[str, Any]) -> str:
    """Return an object with one entry a line, so that a new release gives a readable diff."""
    lines = (f"{json.dumps(key)}:{json.dumps(entries[key], separators=(',', ':'))}" for key in sorted(entries))
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    sections = ",\n".join(f'"{name}":{section(entries)}' for name, entries in catalog().items())
    Path(sys.argv[1]).write_text("{" + sections + "}\n", encoding="utf-8")
