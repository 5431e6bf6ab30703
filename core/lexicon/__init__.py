"""Dictionaries: reading word lists, and looking up words, near spellings and meanings.

Start with `library.py`, whose `Library` opens everything on first use. A dictionary is a `Lexicon` (`lexicon.py`): a
trie of records, one for each word. `english.py` builds the English one from word_list.txt. `importer.py` builds any
other, once, from a plain list (`list_reader.py`), a Hunspell pair or EDICT, and saves it in a format of `formats.py`.
Meanings come from `wordnet.py` and `senses.py`.
"""
