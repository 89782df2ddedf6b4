"""A mail server on loopback that keeps what it is sent."""

from base64 import b64decode
from contextlib import contextmanager
from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, TCPServer
from threading import Event, Thread


class Session(StreamRequestHandler):
    def handle(self):
        if self.server.mood == "hangs":
            self.server.callers += 1
            self.server.is_closing.wait()
            return
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, answer = line[:4].upper(), b"250 ok"
            if verb == b"EHLO":
                answer = b"250-hello\r\n250 AUTH PLAIN"
            elif verb == b"AUTH":
                self.server.logins.append(b64decode(line.split()[2]).decode().split("\0")[1:])
                answer = b"235 welcome"
            elif verb == b"RCPT" and self.server.mood == "refuses":
                answer = b"550 no such mailbox"
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.messages.append(message_from_bytes(text, policy=policy.default))
            elif verb == b"QUIT":
                answer = b"221 bye"
            self.wfile.write(answer + b"\r\n")


@contextmanager
def smtp_server():
    with TCPServer(("127.0.0.1", 0), Session) as server:
        server.messages, server.logins, server.port = [], [], server.server_address[1]
        server.mood, server.callers, server.is_closing = "takes", 0, Event()
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.is_closing.set()
            server.shutdown()
