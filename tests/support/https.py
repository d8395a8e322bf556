"""What the mocks of other people's services share: HTTPS on loopback."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MockService(ThreadingHTTPServer):
    def __init__(self, certificate, handler):
        super().__init__(("127.0.0.1", 0), handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.calls = 0
        self.failures = []
        """The status, headers and body that each of the next calls gets."""
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class MockHandler(BaseHTTPRequestHandler):
    def _answer(self, status, headers=None, body=b""):
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
