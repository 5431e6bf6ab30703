"""Commands as people type them into one field."""

import re

import pytest
from discord import AppCommandOptionType
from discord.app_commands import Command

from cli.playground.typed_commands import read_command
from cogs.common.one_line import read_line
from core.errors import WordplayError
from core.lexicon.lexicon import familiar_english
from core.rules.score_line import read_scored_word
from tests.support.simulated import refusal, text_of

TOTALS = {
    15: "pizza blank:z|pizza blanks=z|pizza blanks z|pizza blnaks:z|pizza, Blanks : Z|pizza (blank z)|pizza --blank=z"
    "|pizza balnk:z|pizza blnk z",
    44: "quiz word bonus:2|quiz wordbonus 2|quiz word_bonus:double|quiz x2|quiz 2x|quiz×2|quiz DW|python h TL x2",
    22: "python letter-bonus:h:TL|python h:TL|python triple letter on h|/score quiz|**quiz**|quiz :pizza:|word:quiz",
    57: "retains bingo true|retains bigno true|retains bingo|retains +50|retains bingo:yes bingo:true",
    66: "quiz triple word",
    52: "quiz letter_bonus:q:DL letter_bonus:z:TL",
    12: "pizza blanks:p blanks:z|ＱＵＩＺ ｂｌａｎｋｓ：ｚ",
    132: "quiz word_bonus:2 word_bonus:3",
    5: "Don't!",
    9: "café",
    11: "blank",
    14: "x-ray",
}
# What is typed, the piece that must be named, and the total of the first line that is suggested.
UNPLACED = [
    ("pizza z", "'z'", 15),
    ("pizza zz", "'zz'", 5),
    ("pizza-z", "'z'", 15),
    ("pizza:z", "'z'", 15),
    ("pizza bl:zz", "'bl zz'", 5),
    ("pizza blanks_z", "'blanks z'", 15),
    ("pizza with a blank z", "'with a'", 15),
    ("pizza blank tile z", "'tile'", 15),
    ("blanks:z pizza", "'pizza'", 15),
    ("pizza foo:bar", "'foo:bar'", 25),
    ("pizza blanks:", "blanks needs a value", 25),
    ("pizza?", "'pizza?'", 25),
    ("p i z z a", "'p i z z a'", 25),
    ("quiz bonus:2", "'bonus:2'", 44),
    ("quiz word:2", "'word:2'", 44),
    ("quiz 3", "'3'", 66),
    ("quiz tripple word", "'tripple word'", 66),
    ("quiz on a triple word", "'on a'", 66),
    ("quiz word_bonus:5", "not '5'", 88),
    ("quiz letter:q:DL", "'letter:q:DL'", 32),
    ("quiz tripel", "'tripel'", 66),
    ("quiz doubel wrod", "'doubel wrod'", 44),
    ("retains bigno", "'bigno'", 57),
    ("retains no bingo", "'no bingo'", 7),
    ("retains without bingo", "'without bingo'", 7),
    ("retains bingo ture", "'ture'", 57),
    ("quiz no triple word", "'no triple word'", 22),
    ("pizza no blanks", "'no blanks'", 25),
    ("pizza one blank:z", "'one'", 15),
    ("pizza wild z", "'wild z'", 15),
    ("pizza 2 blanks", "'2 blanks'", 25),
    ("pizza blankz", "'blankz'", 25),
    ("pi(z)za", "'pi(z)za'", 15),
    ("quiz at x2", "'at'", 44),
    ("quiz doubled", "'doubled'", 44),
    ("quiz wwf", "'wwf'", 23),
    ("quiz lang:fr", "'lang:fr'", 22),
    ("python h triple", "'h triple'", 22),
    ("tax blanks:t x2", "'x2'", 18),
    ("retains bingo:maybe", "true or false, not 'maybe'", 57),
    ("python blanks:no", "'no'", 14),
    ("python blanks No", "'No'", 14),
    ("yesterday blanks:yes", "'yes'", 16),
    ("pizza blanks:z no", "'no'", 15),
    ("quiz dubble", "'dubble'", 44),
    ("quiz dbl", "'dbl'", 44),
    ("quiz dubbel word", "'dubbel word'", 44),
    ("quiz trippel wrod", "'trippel wrod'", 66),
    ("trippel quiz", "'trippel'", 66),
    ("pizza blnx", "'blnx'", 25),
    ("quiz privit", "'privit'", 22),
    ("retains bingo:true bingo:false", "given twice", 57),
]


def total_in(text):
    return int(re.search(r"scores \*\*(\d+)", text)[1])


@pytest.fixture
def read(server):
    commands = {each.qualified_name: each for each in server.bot.tree.walk_commands()}
    return lambda name, line: read_line(commands[name], line)


@pytest.mark.parametrize("total", TOTALS)
async def test_score_reads_its_options_from_the_words_field(server, total):
    for line in TOTALS[total].split("|"):
        result = await server.slash("score", word=line)
        assert not result.ephemeral and total_in(text_of(result)) == total, line


async def test_what_has_no_place_is_named_privately_with_a_line_that_works(server):
    for line, piece, total in UNPLACED:
        answer = refusal(await server.slash("score", word=line))
        assert piece in answer.replace("\\", "") and "scores" not in answer, line
        name, options = read_command(server.bot.tree, re.search("`(.+?)`", answer)[1], [])
        assert total_in(await server.ask(name, **options)) == total, line


async def test_a_yes_or_a_no_is_never_taken_for_blank_tiles(server):
    answers = "yes no true false none ja nein keine oui non aucun si sí ninguno nee tak nie có không はい 네"
    for answer in answers.split():
        text = refusal(await server.slash("score", word="abcdefghijklmnopqrstuvwxyz", blanks=answer))
        assert "letters that were blank tiles" in text and "blanks:" not in text, answer
    for blanks, total in (("n,o", 12), ("n o", 12), ("py", 7), ("1 2", 7)):
        assert total_in(await server.ask("score", word="python", blanks=blanks)) == total


async def test_a_blank_marked_inside_a_word_gets_an_example_and_no_guess(server):
    for word in ("qu?z", "qu_z", "qu*z", "?uiz", "qui_", "q??z x2", "qu(i)z", "qu？z"):
        answer = refusal(await server.slash("score", word=word))
        assert "spell the whole word" in answer and re.findall("`(.+?)`", answer) == [
            "/score word:pizza blanks:z"
        ]


async def test_invisible_characters_change_nothing(server):
    for (
        char
    ) in "\u00ad\u034f\u061c\u180e\u200b\u200d\u202e\u2063\u2066\u2800\u3164\ufe00\ufeff\U000e0041\x07":
        assert "**PIZZA** scores **25" in await server.ask("score", word=f"piz{char}za"), ascii(char)
    assert total_in(await server.ask("score", word="pizza blan\u00adks:z", letter_bonus="p\u00ad:DL")) == 18


async def test_the_subtotal_is_shown_only_with_a_word_bonus_or_a_bingo(server):
    for line in ("quiz", "pizza blanks:z", "quiz q:DL"):
        assert "Subtotal" not in await server.ask("score", word=line)
    for line in ("quiz x2", "retains bingo"):
        assert "Subtotal" in await server.ask("score", word=line)


@pytest.mark.parametrize("name", ["words allow", "words block", "words remove"])
async def test_commas_separate_words_and_a_phrase_is_refused_by_name(server, name):
    assert "'look after' is more" in refusal(await server.slash(name, word="look after, run out of"))
    assert "'run out' is more" in refusal(await server.slash(name, word="look; run out"))
    await server.ask("words allow", word="blorp zorp")
    assert "**blorp, zorp**" in await server.ask(name, word="blorp, zorp,")


async def test_every_number_option_states_its_range(server):
    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, Command)]
    numbers = [
        (command, option)
        for command in commands
        for option in command.parameters
        if option.type is AppCommandOptionType.integer and not option.choices
    ]
    assert len(numbers) > 10
    for command, option in numbers:
        for text in ("9pm", "9 pm", "1.5", str(option.max_value + 1), str(option.min_value - 1), "9" * 30):
            with pytest.raises(
                WordplayError, match=f"a number from {option.min_value} to {option.max_value},"
            ):
                read_line(command, f"{option.display_name}:{text}")


async def test_an_option_in_the_line_adds_to_its_own_field(server):
    assert total_in(await server.ask("score", word="pizza blanks:p", blanks="z")) == 12
    assert total_in(await server.ask("score", word="quiz x2", word_bonus=3)) == 132
    assert "blanks:z word_bonus:2`" in refusal(await server.slash("score", word="pizza 2", blanks="z"))


@pytest.mark.parametrize(
    ("phrase", "total"),
    [
        ("ice cream", 14),
        ("Hello, world!", 17),
        ("car pet", 10),
        ("big black ox", 28),
        ("Sri Lanka", 12),
        ("big trouble", 15),
        ("blorp zorp", 24),
    ],
)
async def test_a_phrase_is_shown_as_one_and_is_no_word_of_the_list(server, phrase, total):
    answer, shown = (
        (await server.slash("score", word=phrase)).response,
        " ".join(re.findall(r"\w+", phrase.upper())),
    )
    assert total_in(answer.content) == total and "✅" not in answer.content
    assert shown in answer.content and shown in answer.attachments[0].description


@pytest.mark.parametrize(
    ("name", "line", "values"),
    [
        ("search", "q* without u", {"pattern": "q*", "without": "u"}),
        ("search", "q* wihtout:u without=i length 3", {"pattern": "q*", "without": "u i", "length": 3}),
        ("search", "c ? t", {"pattern": "c ? t"}),
        ("rack", "retain lenght:5", {"letters": "retain", "length": 5}),
        ("rack", "a e i length:3", {"letters": "a e i", "length": 3}),
        ("rack", "ret ain sed", {"letters": "ret ain sed"}),
        ("score", "quiz tilset wwf", {"word": "quiz", "tileset": "wwf"}),
        ("words allow", "blorp langauge french", {"word": "blorp", "language": "french"}),
        ("board end", "QZ opponent:The Player Two", {"tiles": "QZ", "opponent": "The Player Two"}),
        ("words allow", "florp lang en-club", {"word": "florp", "language": "en-club"}),
        ("score", "ice cream blanks:c", {"word": "ice cream", "blanks": "c"}),
        ("board play", "8D WITH player:Player One", {"move": "8D WITH", "player": "Player One"}),
        ("rack", "length", {"letters": "length"}),
        ("define", "body language", {"word": "body language"}),
        ("define", "quiz privat:true", {"word": "quiz", "private": True}),
        ("words allow", "blorp zorp langauge:fr", {"word": "blorp zorp", "language": "fr"}),
        ("board play", "8D PLAYER player:Player Two", {"move": "8D PLAYER", "player": "Player Two"}),
        ("board pass", "Team: Red", {"player": "Team: Red"}),
        ("board end", "opponent Player Two", {"opponent": "Player Two"}),
    ],
)
async def test_other_commands_are_read_the_same_way(read, name, line, values):
    assert read(name, line) == values


@pytest.mark.parametrize(
    ("name", "line", "suggested"),
    [
        ("search", "q* no u", "pattern:q* without:u"),
        ("search", "?rate len:5", "pattern:?rate length:5"),
        ("rack", "retain please", "letters:retain"),
        ("rack", "retain length:five", "letters:retain length:…"),
        ("rack", "aeinr wwf", "letters:aeinr"),
        ("locale", "spanish", "name:…"),
        ("rack", "retain 5", "letters:retain length:5"),
        ("check", "quiz langu:fr", "word:quiz language:fr"),
        ("judge", "qi za tileset:french", "words:qi za"),
        ("board play", "8D WINDY Bob", "move:8D WINDY player:Bob"),
        ("board best", "retain equity", "rack:retain by:equity"),
        ("match exchange", "ABEIJST please", "tiles:ABEIJST"),
        ("match exchange", "Q U please", "tiles:Q U"),
        ("board end", "Q double", "tiles:Q scoring:double"),
        ("board end", "QZ Bob", "tiles:QZ"),
        ("board end", "Q and Z", "tiles:Q"),
        ("board best", "qi score", "rack:qi"),
        ("rack", "rat with t", "letters:rat"),
        ("rack", "rat no t", "letters:rat"),
        ("daily play", "aria now", "word:aria"),
    ],
)
async def test_no_command_joins_a_stray_to_its_first_option(read, name, line, suggested):
    with pytest.raises(WordplayError, match=re.escape(f" `/{name} {suggested}`")):
        read(name, line)


async def test_a_pattern_of_bare_letters_that_finds_nothing_gets_a_hint(searching):
    assert "`Q*`" in await searching.ask("search", pattern="q without:u")
    assert "`R*`" in await searching.ask("rack", letters="retain pattern:r")
    assert "`" not in await searching.ask("search", pattern="q*")


async def test_a_refusal_keeps_what_was_typed_as_text(server):
    answer = refusal(await server.slash("define", word="`@everyone` foo:**x**"))
    assert "'foo:\\*\\*x\\*\\*'" in answer and "`/define word:@everyone`" in answer


def test_no_familiar_word_is_taken_for_a_slip_in_an_options_own_words():
    near = [word for word in " ".join(familiar_english().values()).split() if word[0] in "bdlpt"]
    strays = {word for word in near if read_scored_word(f"big {word}").stray}
    assert strays == set(
        "blank blanks bonus double doubled letter letters private privates triple tripled".split()
    )


async def test_a_guess_gives_way_to_an_option_that_was_given(server):
    answer = refusal(await server.slash("board play", move="H8 YES please", player="Ann"))
    assert "`/board play move:H8 YES player:Ann`" in answer and "twice" not in answer
    assert "H8 goes down" in refusal(await server.slash("board play", move="H8 YES down"))


async def test_judge_refuses_a_phrase_between_commas_by_name(server):
    assert "'look after' is more" in refusal(await server.slash("judge", words="look after, run out of"))
    assert "LOOK, AFTER" in await server.ask("judge", words="look, after")


async def test_a_chains_word_may_have_a_soft_hyphen_in_it(server):
    await server.start()
    await server.play("ele\u00adphant")
    assert server.words() == ["elephant"]
