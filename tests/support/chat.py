"""Slack's and Discord's incoming webhooks, over HTTPS on loopback, answering as their documentation says."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SLACK_PATH, DISCORD_PATH = "/services/T000/B000/s3cret", "/api/webhooks/123/s3cret"
_DISCORD_LONGEST = 2000


class Chat(ThreadingHTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.slack, self.discord = (f"https://{self.host}{path}" for path in (SLACK_PATH, DISCORD_PATH))
        self.calls, self.posts = 0, []
        self.failures = []
        """The status, headers and body that each of the next calls gets."""
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def texts(self):
        return [post.get("text") or post["content"] for post in self.posts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        post, chat = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        chat.calls += 1
        if chat.failures:
            return self._answer(*chat.failures.pop(0))
        is_discord = self.path == DISCORD_PATH.replace("/api/", "/api/v10/") + "?wait=true"
        if is_discord and not self.headers.get("User-Agent", "").startswith("DiscordBot ("):
            return self._answer(403)
        if self.path != SLACK_PATH and not is_discord:
            return self._answer(404, body=b"no_service")
        is_whole = (
            post.get("text")
            if self.path == SLACK_PATH
            else 0 < len(post.get("content", "")) <= _DISCORD_LONGEST
        )
        if self.headers.get_content_type() != "application/json" or not is_whole:
            return self._answer(400, body=b"invalid_payload")
        chat.posts.append(post)
        return self._answer(200, body=b'{"id": "1"}' if is_discord else b"ok")

    def _answer(self, status, headers=None, body=b""):
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
