"""What the tile games add to the shared pages: /help, and the log of /manage."""

from cogs.lobby.game_module import HelpPage
from core.phrases import Phrase
from core.scrabble.deeds import TileDeed

HELP_PAGES = {
    "match": HelpPage(
        Phrase("A whole game of tiles"),
        Phrase(
            "- `/match start opponent:easy` plays me; name a member to invite them, or neither for a lobby\n"
            "- **Play** opens your own panel. Type a word, choose its place, and confirm. "
            "**More** has the moves and a hint\n"
            "- `/match play`, `/match exchange`, `/match pass`, `/match challenge` and `/match rack` "
            "do as the buttons do\n"
            "- `/match show` brings the board back, and `/match resign` leaves\n"
            "- `/match stats` counts wins and losses, and `/match export` saves a finished game"
        ),
    ),
    "daily": HelpPage(
        Phrase("The daily puzzle"),
        Phrase(
            "- `/daily puzzle` shows today's board and tiles. Find the best play in three tries, "
            "each of which earns a clue\n"
            "- `/daily play` types a try without the button\n"
            "- `/daily results` has today's and the week's tables, streaks and yesterday's answer\n"
            "- `/manage daily hour:9 time_zone:Paris` posts it each day, for moderators"
        ),
    ),
    "board": HelpPage(
        Phrase("Keeping score at a table"),
        Phrase(
            "- `/board new` lays out a board\n"
            "- `/board play 8D WINDY` goes across from row 8, column D; D8 goes down\n"
            "- `/board pass`, `/board exchange`, `/board withdraw`, `/board adjust` and `/board end` enter the rest\n"
            "- `/board best retain?` finds the top plays, and `/board unseen` the tiles that are left\n"
            "- `/board undo` takes a turn back, and `/board show` draws the board\n"
            "- `/board export` saves the game, and `/board import` loads and reviews one"
        ),
    ),
}
HELP_LINES = {
    "score": Phrase("- `/tiles` shows what each tile is worth"),
    "words": Phrase(
        "- `/rack retain?` lists the words in some tiles, with ? for a blank\n"
        "- `/search q* without:u` finds words by pattern\n"
        "- `/judge qi za` rules on a whole play"
    ),
    "moderators": Phrase("- `/manage matches` and `/manage end-match` limit matches"),
}
DEEDS: dict[str, Phrase] = {
    TileDeed.REPLACED_BOARD: Phrase("{who} replaced the board of {target}"),
    TileDeed.SCHEDULED_PUZZLE: Phrase("{who} set the daily puzzle for {detail}"),
    TileDeed.UNSCHEDULED_PUZZLE: Phrase("{who} turned the daily post off"),
    TileDeed.ENDED_MATCH: Phrase("{who} ended the match of {target}"),
    TileDeed.ALLOWED_MATCHES: Phrase("{who} allowed matches"),
    TileDeed.FORBADE_MATCHES: Phrase("{who} turned matches off"),
}
