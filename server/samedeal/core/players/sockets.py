"""This node's sockets by their player, and notices that reach a player's sockets on every node."""

from collections.abc import Callable, Iterator

from samedeal.core.caller import Caller
from samedeal.core.wiring import Service
from samedeal.store.channels import CHANGED, RESUBSCRIBED, Channels
from samedeal_protocol import answers

NOTICES = "{samedeal}:notices"


class PlayerSockets(Service):
    channels: Channels

    def __post_init__(self) -> None:
        self._callers: dict[str, tuple[Caller, ...]] = {}
        self._is_outage = False
        self.on_notice: dict[str, Callable[[Caller, str], None]] = {
            "account": lambda caller, _: _notify(caller, "account"),
            "seats": lambda caller, _: _notify(caller, "seats"),
        }
        """By topic. Each is given a socket and the notice's detail, which is empty if notices were lost."""

    def __iter__(self) -> Iterator[Caller]:
        return (caller for callers in self._callers.values() for caller in callers)

    def __contains__(self, caller: Caller) -> bool:
        return caller in self._callers.get(caller.player, ())

    async def add(self, caller: Caller) -> None:
        if not self._callers:
            self.channels.listen(NOTICES, self._on_message)
        self._callers[caller.player] = (*self._callers.get(caller.player, ()), caller)
        if self._is_outage:
            _notify(caller, "outage")

    async def remove(self, caller: Caller) -> None:
        if others := tuple(one for one in self._callers.get(caller.player, ()) if one is not caller):
            self._callers[caller.player] = others
        elif self._callers.pop(caller.player, None) and not self._callers:
            self.channels.stop_listening(NOTICES)

    async def tell(self, player: str, topic: str, detail: str = "") -> None:
        await self.channels.publish(NOTICES, f"{player} {topic} {detail}")

    def tell_of_outage(self, is_on: bool) -> None:
        self._is_outage = is_on
        for caller in self:
            _notify(caller, "outage" if is_on else "outage_over")

    def _on_message(self, message: str) -> None:
        if message == RESUBSCRIBED:
            for caller in list(self):
                for step in self.on_notice.values():
                    step(caller, "")
        elif message != CHANGED:
            player, topic, detail = message.split(" ")
            for caller in self._callers.get(player, ()):
                self.on_notice[topic](caller, detail)


def _notify(caller: Caller, topic: answers.Topic) -> None:
    if caller.takes_notices:
        caller.outbox.push(f"notice {topic.removesuffix('_over')}", {"type": "notice", "about": topic})
