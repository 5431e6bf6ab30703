"""What the tile games add to the shared pages: /help, and the log of /manage."""

from cogs.lobby.game_module import HelpPage
from core.phrases import Phrase
from core.scrabble.deeds import TileDeed

HELP_PAGES = {
    "match": HelpPage(
        Phrase("Tile matches"),
        Phrase(
            "A Scrabble-style game: take turns to make words on the board. The highest score wins.\n"
            "- `/play` starts one. `/match start opponent:hard` picks my level, and `/match start` can also "
            "invite a friend\n"
            "- Press **Play** to see your tiles. Type a word, choose its place, and press **Confirm**. "
            "**More** has hints\n"
            "- `/match play`, `/match exchange`, `/match pass`, `/match challenge` and `/match rack` do the "
            "same as the buttons\n"
            "- `/match show` shows the board again, and `/match resign` gives up\n"
            "- `/match stats` counts your wins, and `/match export` saves a finished game"
        ),
    ),
    "daily": HelpPage(
        Phrase("The daily puzzle"),
        Phrase(
            "- `/daily puzzle` shows today's board and tiles. You have three tries to find the "
            "highest-scoring word, and a miss gives you a clue\n"
            "- `/daily play` tries a word without the button\n"
            "- `/daily results` shows who did best, and yesterday's answer\n"
            "- Moderators: `/manage daily hour:9 time_zone:Paris` posts it every day"
        ),
    ),
    "board": HelpPage(
        Phrase("Keeping score at a table"),
        Phrase(
            "Playing Scrabble on a real board? I can keep the score.\n"
            "- `/board new` starts an empty board\n"
            "- `/board play 8D WINDY` puts WINDY across, from row 8, column D. D8 goes down\n"
            "- `/board pass`, `/board exchange`, `/board withdraw`, `/board adjust` and `/board end` record "
            "other turns\n"
            "- `/board best retain?` finds the best plays for those tiles, and `/board unseen` shows which "
            "tiles are left\n"
            "- `/board undo` takes a turn back, and `/board show` shows the board\n"
            "- `/board export` saves the game, and `/board import` loads one"
        ),
    ),
}
HELP_LINES = {
    "score": Phrase("- `/tiles` shows what each tile is worth"),
    "words": Phrase(
        "- `/rack retain?` lists the words you can make from those tiles. ? is a blank\n"
        "- `/search q* without:u` finds words that start with Q and have no U\n"
        "- `/judge qi za` says whether all those words are real, as a club's judge would"
    ),
    "moderators": Phrase(
        "- `/manage matches` turns tile matches on or off in a channel, and `/manage end-match` ends one"
    ),
}
DEEDS: dict[str, Phrase] = {
    TileDeed.REPLACED_BOARD: Phrase("{who} replaced the board of {target}"),
    TileDeed.SCHEDULED_PUZZLE: Phrase("{who} set the daily puzzle for {detail}"),
    TileDeed.UNSCHEDULED_PUZZLE: Phrase("{who} turned the daily post off"),
    TileDeed.ENDED_MATCH: Phrase("{who} ended the match of {target}"),
    TileDeed.ALLOWED_MATCHES: Phrase("{who} allowed matches"),
    TileDeed.FORBADE_MATCHES: Phrase("{who} turned matches off"),
}
