"""The form of /setup."""

from collections.abc import Mapping

import discord
from discord import ui

from cogs.common.buttons import custom_id
from cogs.common.options import MAX_CHOICES
from core.phrases import Phrase, spoken, tr
from core.rules.scoring import MAX_INPUT
from core.servers.setup import Choices, Preset

PRESETS = {
    Preset.RELAXED: (Phrase("Relaxed"), Phrase("Mistakes are free, and the chain goes on")),
    Preset.CLASSIC: (Phrase("Classic"), Phrase("After five words, only repeating a word ends the chain")),
    Preset.STRICT: (Phrase("Strict"), Phrase("One mistake ends the chain, even a typo")),
}
CLEAN_WORDS = Phrase("Refuse obscene words, at no cost, in all of this server's games")


def _presets(chosen: Preset) -> ui.RadioGroup[ui.Modal]:
    group: ui.RadioGroup[ui.Modal] = ui.RadioGroup(custom_id="preset")
    for preset, (label, meaning) in PRESETS.items():
        group.add_option(
            label=spoken(label), value=preset, description=spoken(meaning), default=preset is chosen
        )
    return group


def _languages(chosen: str, labels: Mapping[str, str]) -> ui.Select[ui.Modal]:
    menu: ui.Select[ui.Modal] = ui.Select(custom_id="language", required=True)
    for code in list(dict.fromkeys([chosen, *labels]))[:MAX_CHOICES]:
        menu.add_option(label=spoken(labels.get(code, code)), value=code, default=code == chosen)
    return menu


def _switches(choices: Choices) -> ui.CheckboxGroup[ui.Modal]:
    """One checkbox for each choice that is on or off. Its value is the name of that field of `Choices`."""
    group: ui.CheckboxGroup[ui.Modal] = ui.CheckboxGroup(
        custom_id="switches", required=False, min_values=0, max_values=3
    )
    group.add_option(label=tr("Post the daily puzzle here"), value="daily", default=choices.daily)
    group.add_option(label=tr("Post the weekly recap here"), value="recap", default=choices.recap)
    group.add_option(
        label=tr("Clean words"),
        value="clean_words",
        description=spoken(CLEAN_WORDS),
        default=choices.clean_words,
    )
    return group


def setup_form(choices: Choices, languages: Mapping[str, str]) -> discord.ui.Modal:
    """The form, filled in with these choices. Discord allows it five fields."""
    zone: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="time_zone", default=choices.zone, max_length=MAX_INPUT, required=False
    )
    fields: list[tuple[str, str | None, ui.Item[ui.Modal]]] = [
        (tr("The word chain"), None, _presets(choices.preset)),
        (tr("Its language"), None, _languages(choices.language, languages)),
        (tr("Time zone"), tr("A large city, such as Paris. Days and weeks go by it."), zone),
        (tr("More"), None, _switches(choices)),
    ]
    form = ui.Modal(title=tr("Set up this channel"), custom_id=custom_id("setup-form"))
    for label, hint, field in fields:
        form.add_item(ui.Label(text=label, description=hint, component=field))
    form.stop()  # or discord.py would keep it in memory, waiting for its answers
    return form
