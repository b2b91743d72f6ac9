"""The boxes for a GM's comments in a review."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from rules.core.limits import KEY_LENGTH
from rules.core.refusals import Refusal

COMMENT_LENGTH = 2_000
OVERALL = "on-"


class Box(NamedTuple):
    """The name of a comment's field, and what was typed in it."""

    name: str
    typed: str


class CommentBoxes:
    """A box for each line, named "on-" and its key. "on-" alone is for the whole character.

    A line that shows again elsewhere on the page has another box there, named with "@" and that
    place.
    """

    def __init__(self, data: QueryDict) -> None:
        sent = ((name, data.get(name, "")) for name in data if name.startswith(OVERALL))
        cleaned = ((name, words.replace("\0", "").strip()) for name, words in sent)
        self._typed = {name: words for name, words in cleaned if words}
        self._counts: Counter[str] = Counter()
        self._shown: set[str] = set()

    def box(self, key: str, place: str = "") -> Box:
        name = f"{OVERALL}{key}@{place}" if place else OVERALL + key
        # Of two fields with one name, only the last would be read.
        self._counts[name] += 1
        if self._counts[name] > 1:
            name = f"{name}@{self._counts[name]}"
        self._shown.add(name)
        return Box(name, self._typed.get(name, ""))

    def overall(self) -> Box:
        """Return the last box, which also keeps what was typed on lines that are now gone."""
        left = (words for name, words in self._typed.items() if name not in self._shown)
        return Box(OVERALL, " ".join(left))

    def comments(self) -> dict[str, str]:
        """Return what was typed, by the key of its line. Refuse a comment that is too long."""
        comments = defaultdict(list)
        for name, words in self._typed.items():
            if len(words) > COMMENT_LENGTH:
                raise Refusal("field_too_long", field=_("Comment"), limit=COMMENT_LENGTH)
            key = name.removeprefix(OVERALL).partition("@")[0]
            if len(key) <= KEY_LENGTH and key.isprintable():
                comments[key].append(words)
        return {key: " ".join(each) for key, each in comments.items()}
