"""What a finished race's link unfurls to: who won, and a picture of the podium."""

import asyncio
import io
import unicodedata
from functools import cache, lru_cache

from samedeal.core.downloads import STRANGER, Asked, File
from samedeal.core.pages import Preview
from samedeal.core.wiring import Service
from samedeal.features.races.lifecycle import found
from samedeal.features.races.store import RaceStore
from samedeal.features.races.views import RaceViews
from samedeal.language import Language
from samedeal.language.names import game_title
from samedeal.model.race import Race
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

_Step = tuple[int, str, str]
"""A place, a name and a result."""
_MEDALS = {1: "#f2b84b", 2: "#cdd5da", 3: "#e0ab80"}
_WIDTH, _HEIGHT, _STEP_WIDTH = 1200, 630, 340


class RacePreviews(Service):
    store: RaceStore
    views: RaceViews

    async def preview(self, code: str, language: Language) -> Preview:
        race, steps = await self._podium(code)
        places = " · ".join(f"{place}. {name} ({result})" for place, name, result in steps)
        title = f"{language.t('Race result')}: {game_title(language, race.rules)}"
        return Preview(title, places, f"/race/{race.code}/podium.png?lang={language.tag}")

    async def picture(self, asked: Asked) -> File:
        race, steps = await self._podium(asked.parts[0] or "")
        title = game_title(asked.language, race.rules)
        return File("image/png", await asyncio.to_thread(_drawn, title, steps))

    async def _podium(self, code: str) -> tuple[Race, tuple[_Step, ...]]:
        state = found(await self.store.get(code.upper()))
        if state.race.status != "finished" or state.race.void:
            raise Refusal.of("no_such_race")  # Otherwise this link would tell a guesser which lobbies exist.
        racers = (await self.views.snapshot(state, STRANGER))["players"]
        steps = [
            (one["place"], one["name"], _figure(one["result"], state.race.rules.goal))
            for one in racers
            if one["place"] and one["result"]
        ]
        return state.race, tuple(sorted(steps)[:3])


def _figure(result: answers.Result, goal: int) -> str:
    minutes, seconds = divmod(result["elapsed_ms"] // 1000, 60)
    return f"{minutes}:{seconds:02}" if result["home"] == goal else f"{result['home']}/{goal}"


def _visible(name: str) -> str:
    return "".join(letter for letter in name if unicodedata.category(letter) != "Cf")


@lru_cache(maxsize=32)
def _drawn(title: str, steps: tuple[_Step, ...]) -> bytes:
    """If one name cannot be drawn whole, no step has one. The link's text gives them all."""
    from PIL import Image, ImageDraw  # Most nodes never draw, so they never load it.

    from samedeal.features.races.fonts import font_for

    picture = Image.new("RGB", (_WIDTH, _HEIGHT), "#0f5a41")
    pen, find_font = ImageDraw.Draw(picture), cache(font_for)  # A search may start a process.

    def write(text: str, x: float, y: float, size: int, colour: str, room: int = _STEP_WIDTH - 20) -> None:
        if font := find_font(text):
            fitted = font.font_variant(size=min(size, font.size * room / max(1, font.getlength(text))))
            pen.text((x, y), text, colour, fitted, anchor="ms")

    has_names = all(find_font(_visible(name)) for _, name, _ in steps)
    write(title, _WIDTH / 2, 90, 48, "#d5e8df", room=_WIDTH - 100)
    left = (_WIDTH - _STEP_WIDTH * len(steps)) / 2
    for column, (place, name, result) in enumerate([*steps[1:2], *steps[:1], *steps[2:]]):
        x, top = left + _STEP_WIDTH * (column + 0.5), 170 + 85 * place
        box = (x - _STEP_WIDTH / 2 + 8, top, x + _STEP_WIDTH / 2 - 8, _HEIGHT + 30)
        pen.rounded_rectangle(box, 24, _MEDALS[place])
        if has_names:
            write(_visible(name), x, top - 28, 56, "#ffffff")
        write(str(place), x, top + 105, 100, "#2b2206")
        write(result, x, top + 165, 44, "#2b2206")
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()
