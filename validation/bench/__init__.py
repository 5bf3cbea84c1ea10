"""Time Capstone beside its peers.

Each module of this package is one section of docs/performance.md. Its
docstring gives the section's title and, after a blank line, its method. Its
function measure() yields Rows, or else Lines, and raises if the answers do not agree.
"""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

Line = dict[str, str]  # of a table with columns of its own, by their headings


@dataclass
class Row:
    """One job, with what it cost us and each peer. Lower is better."""

    job: str
    case: str
    ours: float
    peers: Mapping[str, float] = field(default_factory=dict)
    unit: str = "ms"
    goal: str = ""

    def speed_up(self) -> float | None:
        """Return how many times faster we are than the fastest peer."""
        return min(self.peers.values()) / self.ours if self.peers else None


def best_ms(work: Callable[[], object], rounds: int = 5) -> float:
    """Return the shortest wall-clock time of several runs, which other load disturbs least."""
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return 1000 * min(times)


def peak_mb(command: Sequence[str]) -> float:
    """Return a command's peak memory. A child's starts at its parent's, so a small process starts it."""
    peak = "import resource as r, subprocess, sys; subprocess.check_output(sys.argv[1:]); print(r.getrusage(-1)[2])"
    return int(subprocess.check_output([sys.executable, "-S", "-c", peak, *command])) / 1024
