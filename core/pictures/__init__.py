"""The bot's pictures, as PNGs with alt text.

Start with `canvas.py`, which has the font, the colours and a `Canvas` to draw on. Each other module has one `draw`
function, which takes plain values and returns a `Picture`. The font covers only Latin, Greek and Cyrillic, so text in
other scripts is replaced or left out. Drawing takes tens of milliseconds, so callers use a thread.
"""
