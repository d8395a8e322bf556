"""Slack's and Discord's incoming webhooks, over HTTPS on loopback, answering as their documentation says."""

import json

from tests.support.https import MockHandler, MockService

SLACK_PATH, DISCORD_PATH = "/services/T000/B000/s3cret", "/api/webhooks/123/s3cret"
_DISCORD_LONGEST = 2000


class Chat(MockService):
    def __init__(self, certificate):
        super().__init__(certificate, _Handler)
        self.slack, self.discord = (f"https://{self.host}{path}" for path in (SLACK_PATH, DISCORD_PATH))
        self.posts = []

    @property
    def texts(self):
        return [post.get("text") or post["content"] for post in self.posts]


class _Handler(MockHandler):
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
