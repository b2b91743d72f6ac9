"""Markdown tables, and rows between bars that only look like one."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from charsheet.formats.tables.grids import Row, check_cell_length, check_row_count
from rules.core.refusals import Refusal

# The parser holds three tokens for each cell at once.
MAX_CELLS = 300_000
# Markup characters in one cell. The parser is slow on a heap of brackets, which is no markup.
MAX_MARKUP = 50
RULE = re.compile(r"[\s|:+=]*-[\s|:+=-]*")

_BLOCKS = MarkdownIt("zero").enable(["table", "blockquote", "heading"]).disable("inline")
# Emphasis stays as it was typed, since a name in italics marks another attack.
_CELLS = MarkdownIt("zero", {"html": True}).enable(
    ["backticks", "entity", "escape", "html_inline", "link"]
)
_MARKUP = re.compile(r"[`&\\<\[]")
# A line of a few words, such as **Armor**, is a heading too.
_TITLE = re.compile(r"[^|\s]{1,30}(?: [^|\s]{1,30}){0,4}(?<!\.)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]")


def read_markdown(text: str) -> Iterator[Row]:
    """Yield the table rows and the headings of a Markdown text."""
    text = _WIKI_LINK.sub(r"\1", text)
    lines = text.split("\n")
    check_row_count(sum("|" in line for line in lines) // 2)
    if text.count("|") + len(lines) > MAX_CELLS:
        raise Refusal("markdown_too_large", limit=MAX_CELLS)
    tokens = iter(_BLOCKS.parse(text))
    for token in tokens:
        if token.type == "tr_open" and token.map:
            yield _read_table_row(tokens, token.map[0] + 1, lines[token.map[0]])
        elif token.type == "heading_open" and token.map:
            yield Row(token.map[0] + 1, (_strip_markup(next(tokens).content),), heading=True)
        elif token.type == "inline" and token.map:
            # A blank line or a faulty rule turns the rows after it into a paragraph.
            for number, line in enumerate(token.content.split("\n"), start=token.map[0] + 1):
                if "|" in line and not RULE.fullmatch(line):
                    yield Row(number, tuple(map(_strip_markup, _split_cells(line))))
                elif _TITLE.fullmatch(line):
                    yield Row(number, (line,), heading=True)


def _read_table_row(tokens: Iterator[Token], number: int, line: str) -> Row:
    cells, is_header = [], False
    while (token := next(tokens)).type != "tr_close":
        is_header |= token.type == "th_open"
        cells += [token.content] if token.type == "inline" else []
    # Markdown drops the cells that the header has no column for.
    cells += _split_cells(line)[len(cells) :] if line.count("|") > len(cells) + 1 else []
    return Row(number, tuple(map(_strip_markup, cells)), is_header)


def _split_cells(line: str) -> list[str]:
    return escapedSplit(line.strip().removeprefix(">").strip().removeprefix("|"))


def _strip_markup(cell: str) -> str:
    """Return a cell's text without links, code marks or <sup> footnotes. Emphasis stays."""
    check_cell_length(len(cell))
    if not 0 < len(_MARKUP.findall(cell)) <= MAX_MARKUP:
        return cell
    words, in_a_footnote = "", False
    for token in _CELLS.parseInline(cell)[0].children or ():
        if token.type != "html_inline":
            words += "" if in_a_footnote else token.content
        elif "sup" in token.content.lower():
            in_a_footnote = not token.content.startswith("</")
        else:
            words += "\n" if token.content.lower().startswith("<br") else token.content
    return words
