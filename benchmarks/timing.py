"""Timing calls, and a client light enough that the server's time is what shows."""

import socket
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from urllib.parse import urlsplit

import httptools
import orjson


def seconds(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def median_seconds(call, repeats):
    call()
    return statistics.median(seconds(call) for _ in range(repeats))


def usual_seconds(call):
    """The median of three runs after a first; of one that takes over half a second, the better of two."""
    if (first := seconds(call)) > 0.5:
        return min(first, seconds(call))
    return statistics.median(seconds(call) for _ in range(3))


def in_fresh_process(function, *arguments):
    """Where nothing that ran before has left memory warm, or raised its peak."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def medians_in_turn(calls, rounds=25, repeats=30):
    """Each call's median time. They take turns, so that a busy spell of the machine falls on all alike."""
    times = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            times[name] += [seconds(call) for _ in range(repeats + 5)][5:]
    return {name: statistics.median(each) for name, each in times.items()}


class Post:
    """One request, sent again and again on one connection. Calling it returns the reply's bytes."""

    def __init__(self, url, body, content_type="application/json"):
        parts = urlsplit(url)
        data = body if isinstance(body, bytes) else orjson.dumps(body)
        head = (
            f"POST {parts.path}{'?' * bool(parts.query)}{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\n"
            f"Content-Type: {content_type}\r\nContent-Length: {len(data)}\r\nPrefer: wait=300\r\n\r\n"
        )
        self._request = head.encode() + data
        self._address, self._connected = (parts.hostname, parts.port), False
        self._socket = socket.socket()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._parser = httptools.HttpResponseParser(self)

    def on_body(self, chunk):
        self._chunks.append(chunk)

    def on_message_complete(self):
        self._status = self._parser.get_status_code()

    def __call__(self):
        # Not sooner: the server drops a connection on which no request comes.
        if not self._connected:
            self._socket.connect(self._address)
            self._connected = True
        self._chunks, self._status = [], None
        self._socket.sendall(self._request)
        while self._status is None:
            received = self._socket.recv(2**16)
            assert received, "the server closed the connection"
            self._parser.feed_data(received)
        reply = b"".join(self._chunks)
        assert self._status in (200, 201), reply[:500]
        return reply

    def __del__(self):
        self._socket.close()
