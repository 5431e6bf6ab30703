"""What Shiritori adds to the shared pages: /help, and the log of /manage."""

from cogs.lobby.game_module import HelpPage
from core.phrases import Phrase
from core.shiritori.deeds import ChainDeed

HELP_PAGES = {
    "shiritori": HelpPage(
        Phrase("Shiritori"),
        Phrase(
            "Type an unused word that starts with the last letter of the word before: apple, egg, goat. Sentences, "
            "and talk like hi or lol, are chat.\n"
            "✅ in the chain · ✏️ a typo: try again · ❌ does not count · ⏱️ someone was quicker\n"
            "- `/shiritori status` and `/shiritori chain` show the game\n"
            "- `/shiritori hint` gives a clue, and `/shiritori skip` has me play a word\n"
            "- `/play` opens a party, a word bomb or a game against me\n"
            "- If the list lacks your word, press **Ask for this word**"
        ),
    ),
    "bomb": HelpPage(
        Phrase("Word bomb"),
        Phrase(
            "I show a few letters, such as ING. Type an unused word that contains them, such as finger, before the "
            "fuse runs out. Only the fuse costs a life, and using the whole alphabet wins one back.\n"
            "- `/play` opens a game for a crowd, or for your personal best. It works in a DM with me too\n"
            "- **Add the bot** in the lobby gives me a seat"
        ),
    ),
}
HELP_LINES = {
    "stars": Phrase(
        "`/shiritori leaderboard` ranks by points, words, wins or stars, and `/shiritori stats` has your figures."
    ),
    "moderators": Phrase(
        "- `/shiritori start mode:endless` begins a classic, endless, party, versus or bomb game\n"
        "- `/shiritori reset` begins a new chain, and `/shiritori restore` brings an ended one back\n"
        "- `/shiritori settings names:true now:true` changes the rules, and `/shiritori stop` stops\n"
        "- `/manage export` saves every word that has been played"
    ),
}
DEEDS: dict[str, Phrase] = {
    ChainDeed.SET_UP: Phrase("{who} set the channel up as {detail}"),
    ChainDeed.STARTED: Phrase("{who} started {detail} Shiritori"),
    ChainDeed.STOPPED: Phrase("{who} stopped the game"),
    ChainDeed.RESET: Phrase("{who} reset the game"),
    ChainDeed.CONFIGURED: Phrase("{who} changed the settings: {detail}"),
    ChainDeed.CHANGED_RULES: Phrase("{who} changed the running game's rules"),
    ChainDeed.RESTORED: Phrase("{who} restored a chain of {detail}"),
    ChainDeed.BROKE_CHAIN: Phrase("{who} ended a chain of {detail} with a mistake"),
    ChainDeed.WON_CHAIN: Phrase("{who} ended a chain of {detail} with a winning word"),
}
