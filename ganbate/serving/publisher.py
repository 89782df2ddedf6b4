"""Broadcasts over Redis, sent in batches from a thread of their own.

channels_redis sends one message at a time, behind a lock that subscribing needs too. On a busy loop
its queue grows without end, and no new socket can open.
"""

import logging
import threading
from functools import cache
from queue import SimpleQueue
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from ganbate.redis_client import quick_redis

logger = logging.getLogger(__name__)

_waiting: SimpleQueue[tuple[str, bytes]] = SimpleQueue()
_starting = threading.Lock()


def publish(group: str, message: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    with _starting:
        _start()
    _waiting.put((group, layer.serialize(message)))


def _keep_sending() -> None:
    while True:
        batch = [_waiting.get()]
        batch += [_waiting.get() for _ in range(_waiting.qsize())]
        try:
            _send(batch)
        except Exception as error:
            for group in {group for group, _ in batch}:
                logger.error("A broadcast to %s was lost: %r", group, error)


def _send(batch: list[tuple[str, bytes]]) -> None:
    client = quick_redis()
    assert client is not None
    pipeline = client.pipeline(transaction=False)
    for group, data in batch:
        # As channels_redis names a group's channel.
        pipeline.publish(f"{settings.BROADCAST_PREFIX}__group__{group}", data)
    pipeline.execute()


@cache
def _start() -> None:
    """Only one may run: a second would take what the first had counted, and leave it waiting."""
    threading.Thread(target=_keep_sending, name="broadcasts", daemon=True).start()
