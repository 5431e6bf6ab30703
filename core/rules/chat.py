"""Telling a move from the talk around it."""

import re
import unicodedata

from core.rules.languages import is_letter

MAX_MESSAGE = 200  # characters; anything longer is not one word
MAX_WORD = 64

SHORTHAND = frozenset(
    """afaik afk aka asap atm bbl bc bff brb bruh btw cya dm dw ez fr ftw fyi gg ggs ggwp gl glhf gm gn gtg gj
    hbu hf hmu idc idk iirc ik ikr ily imho imo irl jk kk kek lfg lmao lmfao lmk lol lolol lolz lul mb nah ngl
    np nvm nw ofc ok omfg omg omw oof otw pls plz pog rip rn rofl smh sry stfu tbf tbh tfw thx tldr ttyl ty
    tysm tyvm uwu owo wb wbu wdym wp wtf wth wym xd yw mdr ptdr jaja jajaja лол ок спс 草 笑""".split()
)
_DRAWN_OUT = re.compile(r"(.)\1+")  # lolll, okkk
_LAUGHTER = re.compile(r"a?(?:h[ae]){2,}h?|hm+|w+")
_NOT_WORDS = re.compile(r"<[@#/t:]|@|://|^www\.")  # mentions, timestamps and links
_EMOJI = re.compile(r"<a?:\w+:\d+>|:\w{2,}:|[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeffℹ™Ⓜ]")
_COMMAND = re.compile(r"[!?./$%&+=;,^\\-]+[^\W_]")  # !rank, for another bot
_JOINERS = "'’-・"


def lone_word(message: str) -> str | None:
    """The one word in a message, without formatting, punctuation and emoji; None if it is anything else."""
    if message.isascii() and message.isalpha():
        return message if len(message) <= MAX_WORD else None
    if len(message) > MAX_MESSAGE:
        return None
    text = _EMOJI.sub("", message).strip()
    if _NOT_WORDS.search(text) or _COMMAND.match(text):
        return None
    text = unicodedata.normalize("NFKC", text)
    if any(char.isnumeric() and not char.isalpha() for char in text):
        return None
    runs = "".join(char if is_letter(char) or char in _JOINERS else " " for char in text).split()
    words = [run.strip(_JOINERS) for run in runs if any(map(str.isalpha, run))]
    return words[0] if len(words) == 1 and len(words[0]) <= MAX_WORD else None


def may_be_chat(word: str) -> bool:
    """True for a lone word that counts only if it is a valid move: lol, k, haha, don't."""
    word = word.lower()
    return (
        word in SHORTHAND
        or (len(word) == 1 and word.isascii())
        or any(joiner in word for joiner in _JOINERS)
        or _LAUGHTER.fullmatch(word) is not None
        or (re.search(r"(.)\1\1", word) is not None and _DRAWN_OUT.sub(r"\1", word) in SHORTHAND)
    )
