"""A proxy that serves the service under a sub-path, and can hold up or lose the reply to a submission."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

SUB_PATH = "/tools/batting"


class Proxy(ThreadingHTTPServer):
    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.onward = httpx.Client(base_url=server.url, timeout=120, trust_env=False)
        self.losing, self.flowing = False, threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, args=[0.05]).start()

    def __exit__(self, *_):
        self.flowing.set()
        self.shutdown()
        self.server_close()
        self.onward.close()

    def handle_error(self, *_):
        """A browser hangs up on what it no longer wants."""


class _Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        if not self.path.startswith(f"{SUB_PATH}/"):
            return self.send_error(404)
        path = self.path.removeprefix(SUB_PATH)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # As nginx does unless told otherwise, it sends the service's own address as the host.
        headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
        reply = self.server.onward.request(self.command, path, content=body, headers=headers)
        if path.startswith("/fit?"):
            self.server.flowing.wait()
            if self.server.losing:
                return None
        self.send_response(reply.status_code)
        for name in {"content-type", "content-security-policy"} & set(reply.headers):
            self.send_header(name, reply.headers[name])
        self.end_headers()
        return self.wfile.write(reply.content)

    do_GET = do_POST = forward

    def log_message(self, *_):
        pass
