"""The Discord edge: read an event, call core, word the answer. Internal."""
