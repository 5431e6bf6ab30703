"""Reviews, and the endgame in /board best."""

import pytest

from core.rules.vocabulary import Tier
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from tests.support import outside
from tests.support.simulated import bold, labels, private, refusal, simulated, text_of

GAME = b"#lexicon CSW21\n>ann: ACIIOTZ 8G AT +4 4\n>bo: EEIISUU - +0 0\n>ann: CIIOTVZ G7 C.T +9 13\n"


@pytest.fixture
async def server(small_list):
    async with simulated(small_list("at cat cats coat coati zoic")) as server:
        for tier in (None, Tier.COMMON):
            await server.bot.games["tiles"].search.ask(
                1, Scope("english", tier=tier), Solver.anagrams, "A", Filters()
            )
        yield server


async def test_a_review_opens_on_the_best_move_and_steps_through_a_players_turns_after_a_restart(server):
    shown = await server.slash("board import", file=("game.gcg", GAME), review=True)
    page = shown.response
    assert (
        "CSW21" in page.content.splitlines()[0] and "G7 CAT is highlighted" in page.attachments[0].description
    )
    await server.restart()
    await server.mod.click(page, label="Step through the turns")
    assert (
        bold(text_of(shown))[0] == "Turn 1 of 2" and "COAT" in text_of(shown) and "ZOIC" not in text_of(shown)
    )
    for label, drawn in (("Show what was played", "8G AT"), ("Strongest play", "ZOIC"), ("Next", "COAT")):
        await server.mod.click(shown.response, label=label)
        assert f"{drawn} is highlighted" in shown.response.attachments[0].description
    assert bold(private(await server.one.click(shown.response, label="Previous")))[0] == "Turn 1 of 2"
    assert bold(text_of(shown))[0] == "Turn 2 of 2"
    for label in ("Summary", "Next player"):
        await server.mod.click(shown.response, label=label)
    assert "**Review** for bo" in text_of(shown)
    assert (
        server.download((await server.mod.click(shown.response, label="Download")).response).count(b"Played:")
        == 3
    )


async def test_a_game_that_is_kept_on_the_board_can_have_racks_and_its_review_is_forgotten(server):
    one = server.one
    await server.slash("board new", one)
    assert "these tiles: C" in refusal(await server.slash("board play", one, move="8G CAT", rack="abdefgt"))
    await server.slash("board play", one, move="8G CAT", rack="?adefgt")
    await server.slash("board pass", one, player="Bob", rack="eeiisuu")
    question = await server.slash("board pass", one, player="Bobb", rack="eeiisuu")
    await one.click(question.response, label="Bob")
    assert server.sql("SELECT word, rack FROM board_turns") == [("cAT", "?ADEFGT"), *[(None, "EEIISUU")] * 2]
    review = await server.two.click((await server.slash("board export")).response, label="Review")
    assert private(review) and "Next player" in labels(review.response)
    await one.click((await server.slash("forget-me", one)).response, label="Forget me")
    assert "expired" in refusal(await server.two.click(review.response, label="Next player"))


async def test_the_best_play_is_solved_once_the_bag_is_empty(searching):
    lines = outside.scrabble("games/game03.gcg").read_text().splitlines()
    last = max(number for number, line in enumerate(lines) if "CDDEOT" in line and " - " in line)
    await searching.slash("board import", file=("game.gcg", "\n".join(lines[:last]).encode()))
    answer = await searching.ask("board best", rack="cddeot")
    assert "play perfectly" in answer and bold(answer)[0] == "2L IT"
    assert "changes by -4." in answer and "M1 AT" not in answer  # That is the same tile, read downwards.
    assert "play perfectly" not in await searching.ask("board best", rack="cddet")
