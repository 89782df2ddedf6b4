import asyncio
import socket

import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

from ganbate.base.concurrency import background
from tests.support import services


def test_what_is_published_reaches_the_layers_group_whole_and_in_order(monkeypatch, settings):

    async def listen(url):
        layer = RedisPubSubChannelLayer(hosts=[url])
        monkeypatch.setattr(background, "get_channel_layer", lambda: layer)
        channel = await layer.new_channel()
        await layer.group_add("table.1", channel)
        services.eventually(lambda: client.pubsub_channels("*table.1"), "the subscription")
        for number in range(500):
            background.broadcast("table.1", {"number": number})
        try:
            async with asyncio.timeout(30):
                return [(await layer.receive(channel))["number"] for _ in range(500)]
        finally:
            await layer.flush()

    with services.redis_server() as url, redis.Redis.from_url(url) as client:
        settings.SERVICE_URLS = ("", url)
        monkeypatch.setattr(background, "BROADCAST_SECONDS", 30)
        assert asyncio.run(listen(url)) == list(range(500))


def test_broadcasts_do_not_pile_up_for_a_redis_that_hangs(monkeypatch, caplog):
    monkeypatch.setattr(background, "BROADCAST_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        layer = RedisPubSubChannelLayer(hosts=[silent.getsockname()])
        monkeypatch.setattr(background, "get_channel_layer", lambda: layer)
        for _ in range(20):
            background.broadcast("table.1", {})
        services.eventually(lambda: caplog.text.count("was lost") == 20, "all to end")
