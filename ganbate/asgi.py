import os
import warnings
from contextlib import nullcontext
from typing import Any

from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ganbate.settings")
pages = get_asgi_application()

# These load models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from ganbate.base import metrics  # noqa: E402
from ganbate.base.concurrency import background  # noqa: E402
from ganbate.live import socket  # noqa: E402
from ganbate.middleware.second_press import FinishPosts  # noqa: E402
from ganbate.serving.handshake import Handshake  # noqa: E402
from ganbate.serving.headers import without_unreadable_headers  # noqa: E402
from ganbate.serving.page_queues import PageQueue  # noqa: E402

# WhiteNoise streams files synchronously, which is harmless for ones as small as ours.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# SQLite's connections are kept open, for the lasting threads that carry out commands. But Django
# gives each request a thread of its own, whose connection nothing would ever use again.
request_finished.connect(lambda **_: connections.close_all(), sender=type(pages), weak=False)

sockets = Handshake(socket.serve)
router = ProtocolTypeRouter({"http": PageQueue(FinishPosts(pages)), "websocket": sockets})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne sends no lifespan event. `serve` starts these itself; a bare daphne does it here.
    background.start()
    with metrics.SOCKETS.track_inprogress() if scope["type"] == "websocket" else nullcontext():
        await router(without_unreadable_headers(scope), receive, send)
