import asyncio

import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

from ganbate.serving import publisher
from tests.support import services


def test_what_is_published_reaches_the_layers_group_whole_and_in_order(monkeypatch, settings):
    settings.BROADCAST_PREFIX = "ganbate.3"

    async def listen(url):
        layer = RedisPubSubChannelLayer(hosts=[url], prefix="ganbate.3")
        monkeypatch.setattr(publisher, "get_channel_layer", lambda: layer)
        channel = await layer.new_channel()
        await layer.group_add("table.1", channel)
        services.eventually(lambda: client.pubsub_channels("*table.1"), "the subscription")
        for number in range(500):
            publisher.publish("table.1", {"number": number})
        try:
            async with asyncio.timeout(30):
                return [(await layer.receive(channel))["number"] for _ in range(500)]
        finally:
            await layer.flush()

    with services.redis_server() as url, redis.Redis.from_url(url) as client:
        monkeypatch.setattr(publisher, "quick_redis", lambda: client)
        assert asyncio.run(listen(url)) == list(range(500))
