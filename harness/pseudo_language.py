"""A made-up language that brackets and lengthens every message, to show up text that is never translated."""

import re

from core import catalogues
from core.phrases import Voice

CODE = "ko"  # Discord has to know the code
DESCRIPTION_LIMIT = 100


def _marked(template):
    longer = len(template) * 14 // 10
    room = min(longer, DESCRIPTION_LIMIT - 2) if len(template) <= DESCRIPTION_LIMIT else longer
    return f"⟦{template.ljust(room, '·')}⟧"


class Pseudo(Voice):
    code, name = CODE, "Pseudo"

    def sentence(self, template):
        return _marked(template)

    def plural(self, one, many, count):
        return _marked(super().plural(one, many, count))


def install():
    catalogues.voices()[CODE] = Pseudo()


def outside_brackets(text):
    while (shorter := re.sub(r"⟦[^⟦⟧]*⟧", "", text)) != text:
        text = shorter
    return text
