"""The baseline move generator: Appel and Jacobson (1988) as the paper gives it, on the same DAWG."""

from collections import Counter

from core.rules.scrabble.board import EMPTY, Board, Play
from core.rules.tiles import BLANK
from core.scrabble.search.dawg import Node


def all_plays(board: Board, tiles: str, root: Node) -> list[tuple[int, Play]]:
    """Every legal play, with its score."""
    plays: list[tuple[int, Play]] = []
    columns = tuple(map("".join, zip(*board.rows, strict=True)))
    for down, lines, crossers in ((False, board.rows, columns), (True, columns, board.rows)):
        for number in range(len(lines)):
            _search_line(board, Counter(tiles), root, down, number, lines[number], crossers, plays)
    return plays


def _search_line(
    board: Board,
    rack: Counter[str],
    root: Node,
    down: bool,
    number: int,
    line: str,
    crossers: tuple[str, ...],
    plays: list[tuple[int, Play]],
) -> None:
    tileset, size, points = board.tileset, len(line), board.tileset.points
    premiums = [row[number] for row in tileset.layout] if down else tileset.layout[number]
    allowed: dict[int, set[str]] = {}
    cross_points: dict[int, int] = {}
    for at, crosser in enumerate(crossers):
        above, below = crosser[:number].rpartition(EMPTY)[2], crosser[number + 1 :].partition(EMPTY)[0]
        if line[at] == EMPTY and (above or below):
            start = root.walk(above.upper())
            ends = (
                (letter, node.walk(below.upper())) for letter, node in (start.edges.items() if start else ())
            )
            allowed[at] = {letter for letter, end in ends if end and end.lengths & 1}
            cross_points[at] = tileset.face_value(above + below)
    anchors = {
        at
        for at in range(size)
        if line[at] == EMPTY and (at in allowed or line[max(at - 1, 0) : at + 2].strip(EMPTY))
    }
    if number == size // 2 and not down and board.is_empty:
        anchors = {size // 2}

    def record(word: str, end: int, anchor: int) -> None:
        main, cross, multiplier, placed = 0, 0, 1, 0
        for at, char in enumerate(word, end - len(word)):
            if line[at] != EMPTY:
                main += points[char]
                continue
            placed += 1
            main += points[char] * premiums[at].letter
            multiplier *= premiums[at].word
            if at in allowed:
                cross += (cross_points[at] + points[char] * premiums[at].letter) * premiums[at].word
        if not (down and placed == 1 and anchor in allowed):
            row, column = (end - len(word), number) if down else (number, end - len(word))
            bonus = tileset.bonus if placed == tileset.rack_size else 0
            plays.append((main * multiplier + cross + bonus, Play(row, column, down, word)))

    def extend_right(word: str, node: Node, at: int, anchor: int) -> None:
        if at < size and line[at] != EMPTY:
            if child := node.edges.get(line[at].upper()):
                extend_right(word + line[at], child, at + 1, anchor)
            return
        if node.lengths & 1 and at > anchor:
            record(word, at, anchor)
        if at == size:
            return
        for letter, child in node.edges.items():
            if at in allowed and letter not in allowed[at]:
                continue
            if rack.get(letter):
                rack[letter] -= 1
                extend_right(word + letter, child, at + 1, anchor)
                rack[letter] += 1
            if rack.get(BLANK):
                rack[BLANK] -= 1
                extend_right(word + letter.lower(), child, at + 1, anchor)
                rack[BLANK] += 1

    def left_part(word: str, node: Node, limit: int, anchor: int) -> None:
        extend_right(word, node, anchor, anchor)
        if not limit:
            return
        for letter, child in node.edges.items():
            if rack.get(letter):
                rack[letter] -= 1
                left_part(word + letter, child, limit - 1, anchor)
                rack[letter] += 1
            if rack.get(BLANK):
                rack[BLANK] -= 1
                left_part(word + letter.lower(), child, limit - 1, anchor)
                rack[BLANK] += 1

    for anchor in sorted(anchors):
        if before := line[:anchor].rpartition(EMPTY)[2]:
            if node := root.walk(before.upper()):
                extend_right(before, node, anchor, anchor)
            continue
        limit = 0
        while limit < min(anchor, rack.total() - 1) and anchor - limit - 1 not in anchors:
            limit += 1
        left_part("", root, limit, anchor)
