"""How Japanese words link: long vowels, small kana and dakuten."""

import re
import unicodedata

import jaconv

LONG_VOWEL = "ー"
_FULL_SIZE = dict(zip("ぁぃぅぇぉゃゅょゎっゕゖ", "あいうえおやゆよわつかけ", strict=True))
_VOWELS = dict(zip("aiueo", "あいうえお", strict=True))
_SOUNDS_LIKE = {"ぢ": "じ", "づ": "ず", "を": "お", "ゐ": "い", "ゑ": "え", "ゔ": "ぶ"}
_DAKUTEN, _HANDAKUTEN = "\u3099", "\u309a"
# How a phrase can end. Katakana are left out but for a few, since an unknown loanword ends in anything.
_PHRASE_ENDINGS = (
    *"は が を に へ と で も の か ね よ な わ ぞ ぜ さ や し ば".split(),  # particles
    *"から けど ほど より こそ のみ ばかり たり かしら など やら だけ なり".split(),
    *"う く ぐ す つ ぬ ぶ む る え け げ せ て べ め れ ろ た だ ず".split(),  # the endings of verbs
    *"すぎ 過ぎ てみ でみ ちゃお じゃお そぼ".split(),
    *"たら なら ながら じゃ ちゃ きゃ しょ デス マス ダヨ ダネ".split(),
    *"い き イイ シイ ナイ ゴイ バイ".split(),  # of adjectives
    *"せん らん かん たん へん もん やん ねん ゃん".split(),  # both, as they are spoken
    *"さん くん さま".split(),  # what follows a name
)
_TRAILING_OFF = "ーっッぁぃぅぇぉwW笑草"
# A last vowel that is written again: かなあ
_DRAWN_OUT = re.compile("(?<=[かなさわやだた])あ+$|(?<=[よのぞ])お+$")
_KATAKANA_PARTICLE = re.compile("[ぁ-ゖ][ネヨナサカゾ]$")  # かわいいネ
_READING = re.compile("[ぁ-ゖ][ぁ-ゖー]*")


def to_hiragana(text: str) -> str:
    """Convert the katakana in text to hiragana, leaving anything else as it is."""
    return str(jaconv.kata2hira(text))


def to_romaji(text: str) -> str:
    """Spell hiragana in Latin letters: りんご is ringo."""
    return str(jaconv.kana2alphabet(text))


def from_romaji(text: str) -> str:
    """Convert Latin letters to hiragana: ringo is りんご. Gives "" if they do not spell a reading."""
    reading = str(jaconv.alphabet2kana(text.lower())) if text.isascii() else ""
    return reading if is_reading(reading) else ""


def is_reading(text: str) -> bool:
    """True for a word written wholly in hiragana."""
    return _READING.fullmatch(text) is not None


def ends_like_a_phrase(typed: str) -> bool:
    """True if Japanese text ends in a particle, or in a verb's or an adjective's ending, and so is likely chat.

    The language has no spaces to tell a sentence from a word by.
    """
    said = _DRAWN_OUT.sub("", typed.rstrip(_TRAILING_OFF))
    if _KATAKANA_PARTICLE.search(said):
        return True
    return said.endswith(_PHRASE_ENDINGS) or typed.endswith(tuple("っwW笑草"))


def _voicings(start: str) -> list[str]:
    """Copies of `start` with its first kana in each voicing that it has: は, ば and ぱ, given any one of them."""
    plain = unicodedata.normalize("NFD", start[0])[0]
    marked = (unicodedata.normalize("NFC", plain + mark) for mark in ("", _DAKUTEN, _HANDAKUTEN))
    return [first + start[1:] for first in marked if len(first) == 1]


def endings(reading: str, lenient: bool) -> tuple[str, ...]:
    """The kana that the next word may begin with, after a word with this reading.

    House rules differ, so all the usual ones count: after でんしゃ, しゃ or や; after こーひー, ひ or い. With
    `lenient`, は, ば and ぱ are alike.
    """
    stem = reading.rstrip(LONG_VOWEL) or reading
    last = _FULL_SIZE.get(stem[-1], stem[-1])
    starts = [last]
    if stem[-1] in "ぁぃぅぇぉゃゅょゎ" and len(stem) > 1:
        starts.insert(0, stem[-2:])
    if stem[-1] in "ぁぃぅぇぉ" and len(stem) > 1:
        starts.append(stem[-2])
    if stem != reading and (vowel := _VOWELS.get(to_romaji(last)[-1:])):
        starts.append(vowel)
    starts += [_SOUNDS_LIKE[start[0]] + start[1:] for start in starts if start[0] in _SOUNDS_LIKE]
    if lenient:
        starts += [voicing for start in starts for voicing in _voicings(start)]
    return tuple(dict.fromkeys(starts))
