"""The study through the official MCP client."""

from __future__ import annotations

import json
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from peers.served import CAPSTONE
from serving import require, study


async def over_stdio(folder: str, mode: str, *flags: str) -> str:
    """Study through a server that the client starts."""
    server = StdioServerParameters(command=CAPSTONE, args=["serve", "--stdio", "--offline", *flags], cwd=folder)
    return await study_with(Client(server, mode=mode))


async def over_http(url: str, token: str, mode: str) -> str:
    """Study through streamable HTTP."""
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http:
        return await study_with(Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode))


async def study_with(client: Any) -> str:
    """Run the study, whose results the client holds to their schemas, and read the resources."""
    progress: list[float] = []

    async def note(done: float, _total: float | None, _message: str | None) -> None:
        progress.append(done)

    async with client:
        listed = [tool.name for tool in (await client.list_tools()).tools]

        async def call(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
            if name == "call_tool" and arguments["name"] in listed:
                name, arguments = arguments["name"], arguments["arguments"]
            reply = await client.call_tool(name, arguments, progress_callback=note)
            body: dict[str, Any] = json.loads(reply.content[0].text)
            require(reply.is_error == ("error" in body), reply)
            require(reply.is_error or reply.structured_content == body, reply)
            return body

        run = await study(call)
        require(progress, "no progress was reported")
        guide = (await client.list_resources()).resources[0]
        require((await client.read_resource(guide.uri)).contents[0].text, guide)
        evidence = await client.read_resource(f"capstone://runs/{run}/results/r1")
        require(json.loads(evidence.contents[0].text)["result"]["counts"]["buses"] == 39, evidence)
    return run
