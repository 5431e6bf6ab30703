"""What Shiritori adds to the shared pages: /help, and the log of /manage."""

from cogs.lobby.game_module import HelpPage
from core.phrases import Phrase
from core.shiritori.deeds import ChainDeed

HELP_PAGES = {
    "shiritori": HelpPage(
        Phrase("Word chain"),
        Phrase(
            "In a word chain, also called Shiritori, you type a word that starts with the last letter of the "
            "word before: apple → egg → goat. Use each word only once. You can chat too: I ignore sentences, "
            "and words like hi or lol.\n"
            "✅ it counts · ✏️ a typo: try again · ❌ it doesn't count · ⏱️ someone was quicker\n"
            "- `/shiritori status` shows the next letter, and `/shiritori chain` the words so far\n"
            "- Stuck? `/shiritori hint` gives a clue, and with `/shiritori skip` I play a word for you\n"
            "- `/play` starts a game in turns with friends, or against me\n"
            "- If I don't know your word, press **Ask to allow the word**, and a moderator decides"
        ),
    ),
    "bomb": HelpPage(
        Phrase("Word bomb"),
        Phrase(
            "I show a few letters, like ING. Type a word that contains them, like finger, before your time "
            "runs out, or you lose a life. A wrong word costs nothing: try again. Use the whole alphabet for "
            "an extra life.\n"
            "- `/play` starts a game, with friends or alone. It works in a DM with me too\n"
            "- To play against me, press **Add the bot** before you start"
        ),
    ),
}
HELP_LINES = {
    "stars": Phrase(
        "`/shiritori leaderboard` shows the best players by stars, points, words or wins. `/shiritori "
        "stats` shows your stats."
    ),
    "moderators": Phrase(
        "- `/shiritori start` starts a word chain or a word bomb, and `/shiritori stop` stops it\n"
        "- `/shiritori reset` starts a new chain, and `/shiritori restore` brings back one that ended\n"
        "- `/shiritori settings` changes the rules. To allow names right now: `/shiritori settings "
        "names:true now:true`\n"
        "- `/manage export` downloads every word that has been played"
    ),
}
DEEDS: dict[str, Phrase] = {
    ChainDeed.SET_UP: Phrase("{who} set the channel up as {detail}"),
    ChainDeed.STARTED: Phrase("{who} started a game ({detail})"),
    ChainDeed.STOPPED: Phrase("{who} stopped the game"),
    ChainDeed.RESET: Phrase("{who} reset the game"),
    ChainDeed.CONFIGURED: Phrase("{who} changed the settings: {detail}"),
    ChainDeed.CHANGED_RULES: Phrase("{who} changed the running game's rules"),
    ChainDeed.RESTORED: Phrase("{who} restored a {detail}-word chain"),
    ChainDeed.BROKE_CHAIN: Phrase("{who} ended a {detail}-word chain with a mistake"),
    ChainDeed.WON_CHAIN: Phrase("{who} ended a {detail}-word chain with a winning word"),
}
