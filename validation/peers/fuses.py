"""Print pandapower's fuse curves as the file that the protection study embeds."""

from __future__ import annotations

import json
from typing import Any

from pandapower.std_types import basic_fuse_std_types


def curves(fuse: dict[str, Any]) -> dict[str, Any]:
    """Return the melting curve and, where it is published apart, the clearing curve."""
    kinds = {"melting": "avg"} if fuse["t_avg"] else {"melting": "min", "clearing": "total"}
    return {name: {"i_a": fuse[f"x_{kind}"], "t_s": fuse[f"t_{kind}"]} for name, kind in kinds.items()}


if __name__ == "__main__":
    fuses = basic_fuse_std_types()
    fuses["HV 10A"]["t_min"][1] = 1.675  # given as 1675, between 10 s and 0.344 s on a falling curve
    lines = (f"{json.dumps(name)}: {json.dumps(curves(fuse))}" for name, fuse in fuses.items())
    print("{\n" + ",\n".join(lines) + "\n}")
