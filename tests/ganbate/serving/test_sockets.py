"""The socket's own reading and writing, on Twisted's real transport."""

import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory
from twisted.internet.error import ConnectionDone
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactorClock
from websockets.frames import Frame, Opcode

from ganbate.serving import sockets


class Line:
    def __init__(self):
        near, self.far = socket.socketpair()
        near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        self.far.setblocking(False)
        self.messages, self.socket = [], sockets.BoundedSocket()
        self.socket.factory = WebSocketServerFactory(reactor=(reactor := MemoryReactorClock()))
        self.socket.factory.openHandshakeTimeout = 0
        self.socket.transport = self.wire = Connection(near, self.socket, reactor)
        self.wire.connected = True
        self.socket._connectionMade()
        self.socket.state, self.socket.websocket_version = self.socket.STATE_OPEN, 13
        self.socket.current_frame, self.socket.inside_message = None, False
        self.socket.client_addr, self.socket.request = None, SimpleNamespace(path="/live")
        self.socket.server = SimpleNamespace(log_action=lambda *what: None)
        self.socket.onOpen()
        self.socket.onMessage = lambda payload, is_binary: self.messages.append(payload)

    def read(self):
        with suppress(BlockingIOError):
            return self.far.recv(2**20)
        return b""

    @property
    def is_dropped(self):
        return self.socket.state == self.socket.STATE_CLOSED


@pytest.fixture
def line():
    line = Line()
    with line.far, line.wire.socket:
        yield line


def test_a_slow_reader_gets_every_byte_in_order(line):
    pieces, read = [bytes([number]) * 5_000 * (number % 4) for number in range(30)], b""
    for number, piece in enumerate(pieces):
        line.socket.sendData(piece)
        if number % 3 == 2:
            read += line.read()
        if number % 5 == 4:
            line.wire.doWrite()
    assert len(read) < sum(map(len, pieces))
    while more := line.wire.doWrite() or line.read():
        read += more
    assert read == b"".join(pieces)


def test_a_reader_that_catches_up_starts_afresh_and_can_still_be_closed(line):
    for is_last in (False, False, True):
        line.socket.sendData(bytes(size := sockets.MOST_UNSENT))
        line.socket.sendData(b"x")
        if is_last:
            line.socket.dropConnection(abort=False)
        read = b""
        while len(read) <= size:
            line.wire.doWrite()
            read += line.read()
            assert line.is_dropped == is_last
    assert isinstance(line.wire.doWrite(), ConnectionDone)


def test_a_reader_that_only_pretends_to_keep_up_is_dropped(line):
    sent = 0
    while not line.is_dropped and sent < 2 * sockets.MOST_UNSENT:
        line.socket.sendData(b"x" * 10_000)
        line.socket.dataReceived(Frame(Opcode.PONG, b"").serialize(mask=True))
        sent += 10_000
    assert sockets.MOST_UNSENT < sent < 1.2 * sockets.MOST_UNSENT


@pytest.mark.parametrize("cut", [0, 1, 3])
def test_pongs_keep_it_open_however_they_arrive_and_silence_drops_it(line, cut):
    pong = Frame(Opcode.PONG, b"").serialize(mask=True)
    for _ in range(3):
        line.socket.ping()
        line.wire.doWrite()
        assert line.read() == Frame(Opcode.PING, b"").serialize(mask=False)
        line.socket.dataReceived(pong[:cut])
        line.socket.dataReceived(pong[cut:])
    line.socket.ping()
    assert not line.is_dropped
    line.socket.ping()
    assert line.is_dropped


def test_part_of_a_message_is_not_taken_for_a_pong(line):
    line.socket.dataReceived(b"\x82\x86" + bytes(4))
    line.socket.dataReceived(payload := Frame(Opcode.PONG, b"").serialize(mask=True))
    assert line.messages == [payload]
