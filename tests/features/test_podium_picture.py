import pytest

from samedeal.features.races.fonts import font_for
from samedeal.features.races.previews import _drawn

IN_NO_FONT = "\U000f0a0a"


def picture(*names):
    return _drawn("Klondike", tuple((place, name, "3:00") for place, name in enumerate(names, 1)))


@pytest.mark.parametrize(("name", "part"), [("Əli", "li"), ("Ada ⚑", "Ada")])
def test_a_name_is_drawn_whole(name, part):
    assert len({picture(name), picture(part), picture("")}) == 3


def test_a_font_of_the_machine_is_used_only_if_ours_lacks_a_letter():
    assert font_for("Zoë").getname()[0] == "Roboto" != font_for("Zoë ⚑").getname()[0]


def test_if_one_name_cannot_be_drawn_no_step_has_one():
    assert picture("Ada", f"{IN_NO_FONT}li") == picture("", "")
