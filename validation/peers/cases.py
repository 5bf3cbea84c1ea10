"""Write pandapower's networks as JSON, for `make cases` to register."""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandapower
import pandapower.networks
import pandas as pd

Net = Any  # pandapower.pandapowerNet

TRANSMISSION = [
    f"case{name}"
    for name in [
        "4gs",
        "5",
        "6ww",
        "9",
        "11_iwamoto",
        "14",
        "24_ieee_rts",
        "30",
        "_ieee30",
        "33bw",
        "57",
        "89pegase",
        "118",
        "145",
        "_illinois200",
        "300",
        "1354pegase",
        "1888rte",
        "2848rte",
        "2869pegase",
        "3120sp",
        "6470rte",
        "6495rte",
        "6515rte",
        "9241pegase",
    ]
] + ["ieee39", "GBnetwork", "GBreducednetwork", "iceland"]
KERBER = [
    "dorfnetz",
    *(f"{kind}_{n}" for kind in ("landnetz_freileitung", "landnetz_kabel", "vorstadtnetz_kabel") for n in (1, 2)),
]
EXTREME = [
    *(kind + trafo for kind in ("dorfnetz", "landnetz_freileitung", "landnetz_kabel") for trafo in ("", "_trafo")),
    *(f"vorstadtnetz{trafo}_{n}" for trafo in ("", "_trafo") for n in (1, 2)),
]
IDS = [
    *TRANSMISSION,
    *(f"create_cigre_network_{level}" for level in ("hv", "mv", "lv")),
    *(f"create_kerber_{name}" for name in KERBER),
    *(f"kb_extrem_{name}" for name in EXTREME),
    "create_dickert_lv_network",
    "create_synthetic_voltage_control_lv_network",
    "example_simple",
    "example_multivoltage",
    "four_loads_with_branches_out",
    "panda_four_load_branch",
    "simple_four_bus_system",
    "simple_mv_open_ring_net",
    "ieee_european_lv_asymmetric",
    "lv_schutterwald",
    "mv_oberrhein",
]


def load(case: str) -> Net:
    """Return a registered network. The seed fixes the Kerber networks' random cables."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 - pandapower draws from the global generator
    return getattr(pandapower.networks, "case39" if case == "ieee39" else case)()


def write(net: Net, path: Path) -> None:
    """Save a network as pandapower does, but with every digit: to_json keeps only 15 decimals."""
    document = json.loads(pandapower.to_json(net))
    for name, frame in document["_object"].items():
        if isinstance(net.get(name), pd.DataFrame) and not name.startswith("res_"):
            split = json.loads(frame["_object"])
            for at, column in enumerate(split["columns"]):
                for cells, value in zip(split["data"], net[name][column], strict=True):
                    if isinstance(value, float) and np.isfinite(value):
                        cells[at] = value
            frame["_object"] = json.dumps(split)
    path.write_text(json.dumps(document), encoding="utf-8")


if __name__ == "__main__":
    for registered in IDS:
        write(load(registered), Path(sys.argv[1], f"{registered}.json"))
