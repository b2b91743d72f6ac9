"""The tables and headings of a Markdown document, as its parser finds them."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from charsheet.formats.tables.grids import CAPTION, Row, check_cell_length, check_row_count
from charsheet.formats.tables.vocabulary.headers import DICE, field_of
from rules.core.refusals import Refusal

# The parser holds three tokens for each cell at once.
MAX_CELLS = 300_000
# Markup characters in one cell. The parser is slow on a heap of brackets, which is no markup.
MAX_MARKUP = 50
RULE = re.compile(r"[\s|:+=]*-[\s|:+=-]*")

_BLOCKS = MarkdownIt("zero").enable(["table", "blockquote", "heading"]).disable("inline")
# Emphasis stays as it was typed, since a name in italics marks another attack.
_CELLS = MarkdownIt("zero", {"html": True}).enable(
    ["backticks", "entity", "escape", "html_inline", "image", "link"]
)
_MARKUP = re.compile(r"[`&\\<\[]")
# A line of a few words, such as **Armor**, is a heading too.
_TITLE = re.compile(r"[^|\s]{1,30}(?: [^|\s]{1,30}){0,4}(?<!\.)")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]")


def read_markdown(text: str) -> Iterator[Row]:
    """Yield the table rows and the headings of a Markdown text."""
    text = _COMMENT.sub(lambda each: "\n" * each[0].count("\n"), _WIKI_LINK.sub(r"\1", text))
    lines = text.split("\n")
    check_row_count(sum("|" in line for line in lines) // 2)
    if text.count("|") + len(lines) > MAX_CELLS:
        raise Refusal("markdown_too_large", limit=MAX_CELLS)
    tokens, has_edges = iter(_BLOCKS.parse(text)), False
    for token in tokens:
        first = token.map[0] if token.map else 0
        if token.type == "tr_open":
            line, is_header = lines[first].lstrip("> \t"), next(tokens).type == "th_open"
            has_edges = line.startswith("|") if is_header else has_edges
            # Markdown would make a row of prose that touches a table.
            if line.startswith("|") or ("|" in line and not has_edges):
                yield Row(first + 1, _split_cells(line), is_header)
        elif token.type == "heading_open":
            yield Row(first + 1, (_strip_markup(next(tokens).content),), heading=int(token.tag[1]))
        elif token.type == "paragraph_open":
            for number, line in enumerate(next(tokens).content.split("\n"), start=first + 1):
                # A blank line or a faulty rule turns the rows after it into a paragraph.
                if line.lstrip().startswith("|") and line.count("|") > 1:
                    yield from () if RULE.fullmatch(line) else [Row(number, _split_cells(line))]
                elif _TITLE.fullmatch(line):
                    yield Row(number, (line,), heading=CAPTION)


def _split_cells(line: str) -> tuple[str, ...]:
    """Return all the cells of a row. The parser drops those that the header has no column for."""
    return tuple(map(_strip_markup, escapedSplit(line.strip().removeprefix("|"))))


def _strip_markup(cell: str) -> str:
    """Return a cell's text without links, images, code marks or <sup> footnotes."""
    check_cell_length(len(cell))
    if not 0 < len(_MARKUP.findall(cell)) <= MAX_MARKUP:
        return cell
    words, icon, in_a_footnote = "", "", False
    for token in _CELLS.parseInline(cell)[0].children or ():
        if token.type == "image":
            icon = token.content
        elif token.type != "html_inline":
            words += "" if in_a_footnote else token.content
        elif "sup" in token.content.lower():
            in_a_footnote = not token.content.startswith("</")
        else:
            words += "\n" if token.content.lower().startswith("<br") else token.content
    return words.strip() or (icon if field_of(icon) or DICE.fullmatch(icon) else "")
