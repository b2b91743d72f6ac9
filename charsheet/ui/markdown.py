"""Users' notes as HTML."""

from functools import cache, lru_cache

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

# A link by reference repeats its address, and a table pads its rows to the widest. Past these
# sizes they stay as they were typed, since short notes could otherwise make an endless page.
MOST_LINK_CHARACTERS = 500_000
MOST_CELLS = 30_000


@lru_cache(maxsize=64)
def markdown(source: str) -> SafeString:
    """Render Markdown as safe HTML."""
    lines = source.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    off = ("table",) if cells > MOST_CELLS else ()
    parser = _parser(*off)
    tokens = parser.parse(source)
    if _link_characters(tokens) > MOST_LINK_CHARACTERS:
        tokens = _parser(*off, "reference").parse(source)
    html: str = parser.renderer.render(tokens, parser.options, {})
    # Column alignment comes as an inline style, which the content security policy forbids.
    return mark_safe(html.replace(' style="text-align:', ' class="align-'))


@cache
def _parser(*off: str) -> MarkdownIt:
    """Return a parser with the rules `off` disabled.

    Raw HTML stays text. Images are off too, since nothing loads from another host.
    """
    return MarkdownIt("js-default", {"html": False, "maxNesting": 10}).disable(["image", *off])


def _link_characters(tokens: list[Token]) -> int:
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for each in inline for value in each.attrs.values())
