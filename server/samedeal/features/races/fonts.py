"""Finds a font that can draw a whole text. Pillow has no fallback from one font to another."""

import shutil
import subprocess
import unicodedata
from collections.abc import Iterator

import font_roboto
from PIL import ImageFont, features

_SIZE = 24
_IN_NO_FONT = "\U0010ffff"
_FONTS_TRIED = 5


def font_for(text: str) -> ImageFont.FreeTypeFont | None:
    """Ours if it has every letter, or else one of the machine's."""
    if _needs_shaping(text) and not features.check("raqm"):
        return None
    letters = set(text) - {" "}
    for file, index in _candidates(letters):
        font = ImageFont.truetype(file, _SIZE, index)
        missing = bytes(font.getmask(_IN_NO_FONT))
        if all(bytes(font.getmask(letter)) != missing for letter in letters):
            return font
    return None


def _needs_shaping(text: str) -> bool:
    return any(
        unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter) in ("Mn", "Mc")
        for letter in text
    )


def _candidates(letters: set[str]) -> Iterator[tuple[str, int]]:
    yield font_roboto.RobotoBold, 0
    if lister := shutil.which("fc-list"):
        wanted = ":outline=true:color=false:slant=0:charset=" + " ".join(f"{ord(one):x}" for one in letters)
        listed = subprocess.run([lister, "-f", "%{index} %{file}\n", wanted], capture_output=True, text=True)
        lines = sorted(
            listed.stdout.splitlines(), key=lambda line: ("Sans" not in line, "Bold" not in line, line)
        )
        for index, _, file in (line.partition(" ") for line in lines[:_FONTS_TRIED]):
            yield file, int(index)
