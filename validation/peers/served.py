"""Start `capstone serve` and call it from Python."""

from __future__ import annotations

import http.client
import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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


class Client:
    """Calls tools over HTTP, in one run."""

    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(url.removeprefix("http://"))
        self.run_id = ""

    def call(self, tool: str, **arguments: object) -> dict[str, Any]:
        """Return a tool's reply."""
        self.connection.request("POST", f"/v1/tools/{tool}", json.dumps(arguments | {"run_id": self.run_id}).encode())
        reply: dict[str, Any] = json.load(self.connection.getresponse())
        if "error" in reply:
            raise AssertionError(reply)
        self.run_id = reply["run_id"]
        return reply


@contextmanager
def on_stdio(folder: str) -> Iterator[Callable[..., dict[str, Any]]]:
    """Yield call(tool, **arguments) for an MCP server. It speaks bare JSON-RPC, so that no client's time counts."""
    command = [CAPSTONE, "serve", "--offline", "--stdio"]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def send(method: str, **params: object) -> dict[str, Any]:
            if process.stdin is None or process.stdout is None:
                raise AssertionError("capstone serve has no pipes")
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            reply = next(reply for reply in map(json.loads, process.stdout) if "id" in reply)
            if "error" in reply or reply["result"].get("isError"):
                raise AssertionError(reply)
            return dict(reply["result"].get("structuredContent", {}))

        send("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "bench", "version": "1"})
        yield lambda tool, **arguments: send("tools/call", name=tool, arguments=arguments)
