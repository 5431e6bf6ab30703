"""How a press reaches its handler."""

from types import SimpleNamespace

import pytest

from cogs.common import buttons
from cogs.common.buttons import Buttons, on_press
from core.store.leaderboards import Period


class Cog:
    @on_press("page")
    async def page(self, interaction, period: Period, number: int | None, size: int = 9):
        self.got = period, number, size

    @on_press("form")
    async def form(
        self, interaction, day: int, text: str, one: int, many: list[str], tick: bool, radio: str | None
    ):
        self.got = day, text, one, many, tick, radio


@pytest.fixture
def press(monkeypatch):
    async def refuse(interaction, error):
        cog.got = "refused"

    async def pressed(custom_id, **data):
        await router.press(
            SimpleNamespace(data={"custom_id": custom_id, **data}, id=1, guild_id=1, channel_id=1)
        )
        return cog.got

    monkeypatch.setattr(buttons, "refuse", refuse)
    router = Buttons(None)
    router.adopt(cog := Cog(), {})
    return pressed


async def test_arguments_arrive_as_the_handler_declares_them(press):
    period, *rest = await press("page|week|2")
    assert (period is Period.WEEK, rest) == (True, [2, 9])
    assert await press("page|all", values=["3"]) == (Period.ALL, 3, 9)


@pytest.mark.parametrize("custom_id", ["gone", "page|week", "page|week|x", "page|year|1", "page|week|1|2|3"])
async def test_an_id_that_does_not_fit_is_refused(press, custom_id):
    assert await press(custom_id) == "refused"


async def test_every_kind_of_component_in_a_form_is_read(press):
    fields = [
        {"type": 3, "values": ["4"]},
        {"type": 22, "values": ["a", "b"]},
        {"type": 23, "value": True},
        {"type": 21, "value": None},
    ]
    rows = [{"type": 10, "id": 1}, {"type": 1, "components": [{"type": 4, "value": "cat"}]}]
    rows += [{"type": 18, "component": field} for field in fields]
    assert await press("form|7", components=rows) == (7, "cat", 4, ["a", "b"], True, None)


def test_a_name_that_is_taken_or_a_type_that_cannot_be_read_stops_the_start():
    class Untyped:
        @on_press("other")
        async def other(self, interaction, number): ...

    router = Buttons(None)
    router.adopt(Cog(), {})
    with pytest.raises(TypeError, match="Two buttons are called page"):
        router.adopt(Cog(), {})
    with pytest.raises(TypeError, match="cannot carry number"):
        router.adopt(Untyped(), {})
