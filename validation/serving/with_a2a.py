"""The study through the official A2A client."""

from __future__ import annotations

import uuid
from typing import Any

import httpx
from a2a.client import ClientConfig, create_client
from a2a.helpers.proto_helpers import get_data_parts, new_data_part, new_message, new_text_part
from a2a.types import GetTaskRequest, ListTasksRequest, Role, SendMessageRequest, TaskState

from serving import require, study


async def over(url: str, token: str, binding: str, streaming: bool) -> str:
    """Run the study in one context, over a transport that the agent card offers."""
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http:
        config = ClientConfig(httpx_client=http, streaming=streaming, supported_protocol_bindings=[binding])
        client, context, tasks = await create_client(url, config), str(uuid.uuid4()), []

        async def call(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
            arguments = {name: value for name, value in arguments.items() if name != "run_id"}  # the context keeps it
            part = new_data_part({"tool": tool, "arguments": arguments})
            if tool == "ask":
                part = new_text_part(arguments["question"])
            message = new_message([part], context_id=context, role=Role.ROLE_USER)
            events = [event async for event in client.send_message(SendMessageRequest(message=message))]
            require((len(events) > 2) == streaming, events)
            tasks.append(await client.get_task(GetTaskRequest(id=events[0].task.id)))
            completed = tasks[-1].status.state == TaskState.TASK_STATE_COMPLETED
            holder = tasks[-1].artifacts[0] if completed else tasks[-1].status.message
            body: dict[str, Any] = get_data_parts(holder.parts)[0]
            require(completed != ("error" in body), tasks[-1])
            return body

        run = await study(call)
        await call("finish_run", {})
        listed = await client.list_tasks(ListTasksRequest(context_id=context))
        require(len(listed.tasks) == len(tasks), listed)
        return run
