"""The bot's own words in other languages, and its help for learners."""

import re

import discord
import pytest

from cogs.common.voices import Descriptions
from core import catalogues
from core.errors import WordplayError
from core.phrases import Phrase, listed, speaking, spoken, tr, trn
from tests.support.simulated import private, refusal, simulated, text_of
from tests.support.table import WORDS, Table
from tools import messages

CATALOGUES = sorted(catalogues.FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def source():
    return messages.template()


@pytest.mark.parametrize(
    "code", sorted({"de", "es", "fr", "ja", "ko", "vi", *(path.stem for path in CATALOGUES)})
)
def test_each_catalogue_is_complete_and_current(code, source):
    assert list(messages.faults(messages.read(catalogues.FOLDER / f"{code}.po"), source)) == []


def test_a_gap_is_reported_and_falls_back_to_english(tmp_path, source):
    (path := tmp_path / "fr.po").write_text(
        'msgid "{count} more"\nmsgstr "Sac : {nombre}"\n\nmsgid "Gone"\nmsgstr "Parti"\n\n'
        'msgid "Play"\nmsgstr "Jouer"\n'
    )
    faults = set(messages.faults(messages.read(path), source))
    assert faults >= {"placeholders differ: '{count} more'", "stale: 'Gone'", "missing: 'Cancel'"}
    with speaking(catalogues.Translated(path)):
        assert [tr("{count} more", count=2), tr("Cancel"), tr("Play")] == ["2 more", "Cancel", "Jouer"]


@pytest.mark.parametrize(
    ("code", "said"),
    [("fr", "0 mot, 1\u202f200 mots"), ("de", "0 Wörter, 1.200 Wörter"), ("ja", "0語, 1,200語")],
)
def test_plurals_and_numbers_are_the_languages_own(code, said):
    with speaking(catalogues.voice_for(code)):
        assert ", ".join(trn("{count} word", "{count} words", count) for count in (0, 1200)) == said


def test_each_voice_goes_by_its_own_name():
    names = [catalogues.voices()[code].name for code in ("fr", "ko", "vi")]
    assert names == ["Français", "한국어", "Tiếng Việt"]


async def test_every_description_is_translated_within_discords_limit(small_list):
    def described(payload):
        yield payload
        for option in payload.get("options", ()):
            yield from described(option)

    async with simulated(small_list("cat")) as server:
        tree = server.bot.tree
        for command in tree.get_commands(type=discord.AppCommandType.chat_input):
            for each in described(await command.get_translated_payload(tree, Descriptions())):
                translations = each["description_localizations"]
                assert translations.keys() >= {"ja", "es-ES", "es-419", "fr", "de", "ko", "vi"}, each[
                    "description"
                ]
                assert max(map(len, translations.values())) <= 100, translations
                assert not each.get("name_localizations")
                for choice in each.get("choices", ()):
                    assert all(len(name) <= 100 for name in choice.get("name_localizations", {}).values())


def texts_in(part):
    """Each title, label and description in a form, with the most characters that Discord allows it."""
    is_option = "type" not in part
    for key, limit in {"title": 45, "label": 100 if is_option else 45, "description": 100}.items():
        if part.get(key):
            yield part[key], limit
    for inner in filter(None, [part.get("component"), *part.get("components", ()), *part.get("options", ())]):
        yield from texts_in(inner)


@pytest.mark.parametrize("code", [path.stem for path in CATALOGUES])
async def test_every_form_is_translated_within_discords_limits(code, small_list, monkeypatch):
    async with simulated(small_list(WORDS)) as server:
        table = Table(server)
        player, _ = await table.start_for_two()
        panel = await table.panel(player)
        # SimCord's members all speak English.
        monkeypatch.setattr(discord.Interaction, "locale", property(lambda _: code, lambda *_: None))
        forms = {
            "Set up this channel": await server.slash("setup"),
            "Play a word": await player.click(panel.response, label="Play"),
            "Exchange tiles": await server.slash("match exchange", player),
        }
    for title, form in forms.items():
        assert form.modal["title"] == catalogues.voice_for(code).sentence(title) != title
        texts = list(texts_in(form.modal))
        assert len(texts) >= 3
        assert [text for text, limit in texts if len(text) > limit] == []


async def test_public_messages_follow_the_server_and_private_ones_the_member(small_list):
    async with simulated(small_list("cat tea dog")) as server:
        assert "moderators" in refusal(await server.slash("locale", server.one, name="de"))
        await server.slash("locale", name="de")
        await server.restart()
        assert "**5 Punkte**" in text_of(await server.slash("score", word="cat"))
        assert "**5 points**" in private(await server.slash("score", word="cat", private=True))
        assert "no letters" in refusal(await server.slash("score", word="123"))
        await server.start()
        await server.say("cat")
        await server.say("dog")
        assert re.search(r"\*\*dog\*\* beginnt nicht mit", server.notices[-1])
        await server.slash("locale", name="auto")
        assert "Type any word" in text_of(await server.slash("shiritori status"))


def test_a_list_of_phrases_is_translated_with_its_sentence():
    error = WordplayError("Did you mean {words}?", words=listed([Phrase("English"), "fi"]))
    with speaking(catalogues.voice_for("de")):
        assert (str(error), spoken(error.phrase)) == (
            "Did you mean English, fi?",
            "Meintest du Englisch, fi?",
        )


async def test_with_auto_the_servers_own_language_is_spoken(small_list):
    async with simulated(small_list("cat")) as server:
        server.bot.get_guild(server.guild.id).preferred_locale = discord.Locale.french
        assert "vaut **5 points**" in await server.ask("score", word="cat")
        assert "Type any word" in (await server.start()).content  # an English game stays English
