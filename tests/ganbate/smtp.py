"""A real mail server, aiosmtpd, on loopback. It keeps what it is sent."""

import asyncio
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from ganbate.accounts import mail
from tests.support.services import free_port


class Mailbox:
    def __init__(self):
        self.messages, self.logins, self.port = [], [], free_port()
        self.mood, self.callers = "takes", 0

    def sign_in(self, server, session, envelope, mechanism, given):
        self.logins.append([given.login.decode(), given.password.decode()])
        return AuthResult(success=True)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.mood == "hangs":
            self.callers += 1
            await asyncio.Event().wait()
        if self.mood == "refuses":
            return "550 no such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 ok"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 ok"


@contextmanager
def smtp_server(**options):
    box = Mailbox()
    usual = {"authenticator": box.sign_in, "auth_require_tls": False, "server_hostname": "mail"}
    server = Controller(box, "127.0.0.1", box.port, ready_timeout=30, **usual | options)
    server.start()
    try:
        yield box
    finally:
        server.stop()


@contextmanager
def mail_to_loopback(settings, **options):
    """Points this process's mail at a server. Gives the mail sent since it was last asked."""
    with smtp_server(**options) as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.GANBATE_PUBLIC_URL = "https://poker.example"
        settings.DEFAULT_FROM_EMAIL = "site@poker.example"

        def fetch():
            mail.outbox.submit(int).result()
            messages, server.messages = server.messages, []
            return messages

        yield fetch
