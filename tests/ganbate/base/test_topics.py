import asyncio
import socket

import pytest
import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

from ganbate.base import topics
from tests.support import services


@pytest.fixture(autouse=True)
def nothing_unsent():
    """Of an earlier test's."""
    services.eventually(has_sent_all, "the sending to end")


def has_sent_all():
    return not topics._unsent and all(task.done() for task in list(topics._sending))


def test_every_topic_crosses_redis_at_its_latest_version_and_nothing_else_does(monkeypatch):
    latest = {f"table:{number}": 10 for number in range(50)}

    async def listen(url):
        layer, heard = RedisPubSubChannelLayer(hosts=[url]), {}
        monkeypatch.setattr(topics, "get_channel_layer", lambda: layer)
        channel = await layer.new_channel()
        await layer.group_add(topics.GROUP, channel)
        services.eventually(lambda: client.pubsub_channels("*topics"), "the subscription")
        for version in range(1, 11):
            for name in latest:
                topics.announce((name,), version, "AS KD")
        try:
            async with asyncio.timeout(30):
                while heard != latest:
                    message = await layer.receive(channel)
                    assert message.keys() == {"type", "from", "topics"}
                    heard |= message["topics"]
        finally:
            await layer.flush()

    with services.redis_server() as url, redis.Redis.from_url(url) as client:
        monkeypatch.setattr(topics, "SEND_SECONDS", 30)
        asyncio.run(listen(url))


def test_broadcasts_do_not_pile_up_for_a_redis_that_hangs(monkeypatch, caplog):
    monkeypatch.setattr(topics, "SEND_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        layer = RedisPubSubChannelLayer(hosts=[silent.getsockname()])
        monkeypatch.setattr(topics, "get_channel_layer", lambda: layer)
        for version in range(200):
            topics.announce(("table:1",), version, None)
        services.eventually(lambda: "was lost" in caplog.text and has_sent_all(), "all to end")
    assert caplog.text.count("was lost") < 20
