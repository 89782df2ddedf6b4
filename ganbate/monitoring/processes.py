"""Each web process leaves its figures in Redis, so that a scrape of any one of them sees all."""

import asyncio
import json
import os
import socket
import time
from contextlib import suppress

from prometheus_client import Metric, generate_latest
from prometheus_client.parser import text_string_to_metric_families
from redis import RedisError

from ganbate.base import metrics
from ganbate.base.concurrency.background import every
from ganbate.base.redis_client import quick_redis

KEY = "ganbate:metrics"
SHARE_EVERY_SECONDS = 5
GONE_AFTER_SECONDS = 20


async def keep_sharing() -> None:
    await every(SHARE_EVERY_SECONDS, lambda: asyncio.to_thread(_share), "Sharing metrics")


def families() -> list[Metric]:
    """Every process's, each sample labelled with its own. Without Redis, only this one's."""
    merged: dict[str, Metric] = {}
    # Sharing first keeps a later scrape of another process from seeing these counters go back.
    for process, text in sorted(_share(and_read=True).items()):
        for family in text_string_to_metric_families(text):
            whole = merged.setdefault(
                family.name, Metric(family.name, family.documentation, family.type)
            )
            for sample in family.samples:
                whole.add_sample(sample.name, sample.labels | {"process": process}, sample.value)
    return list(merged.values())


def _share(and_read: bool = False) -> dict[str, str]:
    name, now = f"{socket.gethostname()}:{os.getpid()}", time.time()
    text = generate_latest(metrics.registry).decode()
    if client := quick_redis():
        with suppress(RedisError), client.pipeline() as steps:
            steps.zadd(KEY, {json.dumps([name, text]): now})
            steps.zremrangebyscore(KEY, 0, now - GONE_AFTER_SECONDS)
            if and_read:
                # Oldest first, so each process's latest is the one that stays.
                return dict(map(json.loads, steps.zrange(KEY, 0, -1).execute()[-1]))  # type: ignore[union-attr]
            steps.execute()
    return {name: text}
