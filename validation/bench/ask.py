"""A whole question.

Wall-clock time of the `grid-agent run` process: it starts the pack and the authority, solves, stores the evidence
and syncs it to disk. The peer is a Python process that imports pandapower and solves the same network.
"""

from __future__ import annotations

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from bench import Row, best_ms
from peers.gridctl import BIN

PEER = """
import pandapower, pandapower.networks
net = pandapower.networks.{case}()
pandapower.runpp(net, numba=False)  # compiling would take longer than it saves
print(net.res_line.pl_mw.sum() + net.res_trafo.pl_mw.sum())
"""


def measure() -> Iterator[Row]:
    """Ask for the losses of a small and a large network."""
    with tempfile.TemporaryDirectory() as folder:
        for case, goal in (("case39", "30×"), ("case9241pegase", "under 300 ms")):
            question = f"Run an AC power flow on {case} and report active power losses."
            command = [str(BIN / "grid-agent"), "run", "--offline", "--output", "composite", question]
            ours = partial(subprocess.check_output, command, cwd=folder)
            peer = partial(subprocess.check_output, [sys.executable, "-c", PEER.format(case=case)])
            losses = json.loads(ours())["core"]["turns"][0]["claims"][0]["value"]
            if not math.isclose(losses, float(peer()), rel_tol=1e-6):
                raise AssertionError(f"the losses of {case} differ")
            yield Row("Question to answer", case, best_ms(ours, 15), {"pandapower": best_ms(peer, 3)}, goal=goal)
