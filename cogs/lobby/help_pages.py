"""The pages of /help: the shared ones, put together with the games' own. A test checks that they name every command."""

from cogs.lobby.game_module import Games, HelpPage
from core.phrases import Phrase, listed

FIRST_TOPIC = "start"

# The games' own pages go between these two groups.
_BEFORE = {
    FIRST_TOPIC: HelpPage(
        Phrase("Wordplay"),
        Phrase(
            "- `/play` starts a game, and lists yours\n"
            "- `/score` scores a Scrabble word: try `/score pizza blanks:z`\n"
            "The menu has a page for each feature."
        ),
    ),
    "score": HelpPage(
        Phrase("Scoring words"),
        Phrase(
            "- `/score pizza blanks:z` scores a word with a blank\n"
            "- `/score python letter_bonus:h:TL word_bonus:2` adds premiums"
        ),
    ),
}
_AFTER = {
    "words": HelpPage(
        Phrase("Looking up words"),
        Phrase(
            "- `/check quiz` says whether a word counts here\n"
            "- `/define quiz` gives its meanings, as does Apps, Define on a message"
        ),
    ),
    "moderators": HelpPage(
        Phrase("For moderators"),
        Phrase(
            "- `/setup` makes this a channel for games, posts the hub, and lets members start their own\n"
            "- `/words list` has members' requests. `/words allow rizz skibidi`, `/words block` and `/words remove` "
            "change the words\n"
            "- `/manage log` shows who did what, and `/manage bar` and `/manage unbar` deal with a member\n"
            "- `/manage roles` gives the leader a role, and `/manage reset-rankings` clears the figures\n"
            "- `/locale` sets my language, and `/tileset` what each letter scores"
        ),
    ),
    "privacy": HelpPage(
        Phrase("Privacy"),
        Phrase("I store ids and what is played, never chat or names. `/forget-me` removes your identity."),
    ),
}


def _stars_page(games: Games) -> HelpPage:
    """Build the help page about stars, from the ways to earn them in the games that are on."""
    sources = [source.explanation for source in games.star_sources()]
    recap = Phrase("Monday's recap names the week's leaders.")
    earning = listed([Phrase("Each day you can earn:"), *sources], "\n")
    return HelpPage(Phrase("Stars and rankings"), listed([earning, recap], "\n\n"))


def pages_of(games: Games) -> dict[str, HelpPage]:
    """All the pages of /help, by topic and in the menu's order. A game that is off has no page and no line."""
    own = {topic: page for game in games.on for topic, page in game.help_pages.items()}
    pages = _BEFORE | own | {"stars": _stars_page(games)} | _AFTER
    for game in games.on:
        for topic, more in game.help_lines.items():
            pages[topic] = pages[topic]._replace(text=listed([pages[topic].text, more], "\n"))
    return pages
