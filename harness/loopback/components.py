"""Reading a message's components, whether they are rows of buttons or a Components V2 layout."""

LAID_OUT = 1 << 15  # the message flag IS_COMPONENTS_V2


def parts_of(holder):
    """Every component of a message or of another component, however deep it lies."""
    for part in filter(None, [*(holder.get("components") or ()), holder.get("accessory")]):
        yield part
        yield from parts_of(part)


def text_of(message):
    """A message's text, which a layout has among its components."""
    return message.get("content") or "\n".join(
        part["content"] for part in parts_of(message) if "content" in part
    )


def choices_of(message):
    """Each button and each option of a menu, with its component."""
    return [
        (part, each) for part in parts_of(message) for each in part.get("options", [part]) if "label" in each
    ]
