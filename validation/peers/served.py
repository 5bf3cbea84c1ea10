"""Start `capstone serve` from Python."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CAPSTONE = str(Path(__file__).resolve().parents[2] / "bin" / "capstone")


def capstone(folder: str, *arguments: str) -> str:
    """Run a command in a folder, and return what it prints. It must succeed."""
    done = subprocess.run([CAPSTONE, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"capstone {' '.join(arguments)}: {done.stdout}{done.stderr}")
    return done.stdout.strip()


@contextmanager
def listening(folder: str, *flags: str) -> Iterator[str]:
    """Yield the address of a server on a free loopback port, and shut it down afterwards."""
    command = [CAPSTONE, "serve", "--offline", "--listen", "127.0.0.1:0", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield (process.stdout.readline() if process.stdout else "").split()[-1]
        finally:
            process.terminate()
    if process.returncode != 0:
        raise AssertionError(f"capstone serve exited with {process.returncode}")
