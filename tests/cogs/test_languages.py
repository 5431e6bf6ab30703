"""The bot's own words in other languages, and its help for learners."""

import re

import discord
import pytest

from cogs.common.voices import Descriptions
from core import catalogues
from core.errors import WordplayError
from core.phrases import Phrase, listed, speaking, spoken, tr, trn
from tests.support.simulated import private, refusal, simulated, text_of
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
