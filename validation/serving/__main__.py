"""Run each client over each transport, verify its run, and then run Schemathesis."""

from __future__ import annotations

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from peers.served import capstone, listening
from serving import with_a2a, with_mcp

PROFILE = """schema: capstone-profile/1
name: both
description: Every built-in pack
scripts: true
bindings:
  - {name: grid, pack: capstone-pack-grid, authority: [gridctl, serve], public: ["*"]}
  - {name: inventory, pack: capstone-pack-inventory, authority: [inventoryctl, serve]}
"""


async def run_clients(folder: str, token: str) -> None:
    """Verify each client's run once its server has stopped."""
    runs = {}
    with listening(folder) as url:
        for mode in ("legacy", "auto"):  # with the handshake, and in the newest revision
            runs[f"MCP, stdio, {mode}"] = await with_mcp.over_stdio(folder, mode)
            runs[f"MCP, HTTP, {mode}"] = await with_mcp.over_http(url, token, mode)
        runs["MCP, stdio, all tools"] = await with_mcp.over_stdio(folder, "auto", "--all-tools")
        for binding in ("JSONRPC", "HTTP+JSON"):
            runs[f"A2A, {binding}, streaming"] = await with_a2a.over(url, token, binding, streaming=True)
            runs[f"A2A, {binding}, blocking"] = await with_a2a.over(url, token, binding, streaming=False)
    for name, run in runs.items():
        print(f"{name}: {capstone(folder, 'verify', '--recompute', f'runs/{run}').splitlines()[0]}", flush=True)


def fuzz(folder: str, token: str, examples: str) -> int:
    """Run every check of Schemathesis against the OpenAPI document."""
    Path(folder, "both.yaml").write_text(PROFILE)
    with listening(folder, "--app", "both.yaml") as url:
        command = [str(Path(sys.executable).with_name("schemathesis")), "run", f"{url}/openapi.json", "--checks", "all"]
        command += ["--header", f"Authorization: Bearer {token}", "--max-examples", examples, "--seed", "1"]
        return subprocess.run(command, cwd=folder, check=False).returncode


with tempfile.TemporaryDirectory() as scratch:
    secret = capstone(scratch, "token", "create", "peer", "--scope", "read,ask,upload,script,write")
    asyncio.run(run_clients(scratch, secret))
    sys.exit(fuzz(scratch, secret, sys.argv[1]))
