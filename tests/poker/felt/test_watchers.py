"""The socket's consumer, in this process, where its queries can be counted."""

import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from poker.felt.live.consumer import TableSocket

from ganbate.live.patches import PROTOCOL
from tests.support.tables import to_act


async def next_frame(socket):
    return json.loads((await socket.receive_output(30))["text"])


async def opened(table, user, session):
    route = {"kwargs": {"table_id": table.pk}}
    scope = {"type": "websocket", "url_route": route, "user": user, "session": session}
    socket = ApplicationCommunicator(TableSocket.as_asgi(), scope | {"subprotocols": [PROTOCOL]})
    await socket.send_input({"type": "websocket.connect"})
    assert (await socket.receive_output(30))["type"] == "websocket.accept"
    await next_frame(socket)
    return socket


@pytest.mark.parametrize("watchers", [0, 30])
def test_an_action_takes_two_statements_however_many_watch(
    micro, clock, ann, bob, monkeypatch, watchers
):
    # So that the work is done on this test's own connection.
    monkeypatch.setattr("poker.felt.live.consumer.in_thread", sync_to_async)
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    player = to_act(micro, ann, bob)
    state, session, statements = player.state(micro), player.session, []
    frame = json.dumps({"command": "act", "action": "call", "turn": state["turn"]})

    def count(execute, sql, *rest):
        statements.append(sql.split()[0])
        return execute(sql, *rest)

    async def act():
        sockets = [await opened(micro, player.user, session)]
        sockets += [await opened(micro, AnonymousUser(), {}) for _ in range(watchers)]
        statements.clear()
        await sockets[0].send_input({"type": "websocket.receive", "text": frame})
        for socket in sockets:
            while (await next_frame(socket)).get("version") != state["version"] + 1:
                pass
        for socket in sockets:
            await socket.send_input({"type": "websocket.disconnect", "code": 1000})
            await socket.wait(30)

    with connection.execute_wrapper(count):
        async_to_sync(act)()
    assert statements == ["SAVEPOINT", "SELECT", "UPDATE", "RELEASE"]
