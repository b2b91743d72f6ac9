"""Nothing that a user reads is left in English."""

import ast
import re
from io import BytesIO
from pathlib import Path
from typing import get_args

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils import translation
from django.utils.translation.template import templatize
from selectolax.lexbor import LexborHTMLParser

from charsheet.wording.events import EVENTS, STEPS
from charsheet.wording.parts import PARTS
from charsheet.wording.refusals import REFUSALS
from rules.combat.state.fight import StepKind

ROOT = Path(__file__).parents[2]
TEMPLATES = sorted(ROOT.glob("templates/**/*.html"))
SOURCE = sorted([*ROOT.glob("charsheet/**/*.py"), *ROOT.glob("rules/**/*.py")])
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")
}
SAME_IN_BOTH = {"Charsheet", "CSV", "GCS", "XLSX"}


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / "charsheet/locale/es/LC_MESSAGES/django.po").open("rb") as file:
        return read_po(file, locale="es")


def marked_messages():
    code = [path.read_text("utf-8") for path in SOURCE]
    for path in TEMPLATES:
        # What templatize leaves is indented like the HTML, which Python's tokenizer rejects.
        code.append(re.sub(r"(?m)^ +", "", templatize(path.read_text("utf-8"))))
    for source in code:
        for _, message, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            yield (message if isinstance(message, str) else message[0]), context


def test_the_catalogue_holds_exactly_the_messages_in_the_source(catalogue):
    listed = {(m.id[0] if m.pluralizable else m.id, m.context) for m in catalogue if m.id}
    assert set(marked_messages()) == listed


def test_every_message_is_translated_with_the_same_placeholders(catalogue):
    def placeholders(words):
        return set(re.findall(r"%\(\w+\)s", words))

    for message in filter(lambda each: each.id, catalogue):
        english, spanish = message.id, message.string
        pairs = zip(english, spanish, strict=True) if message.pluralizable else [(english, spanish)]
        assert not message.fuzzy, english
        for source, translated in pairs:
            assert translated, source
            assert placeholders(translated) == placeholders(source), source


def test_the_catalogue_is_compiled():
    with translation.override("es"):
        assert translation.gettext("Dodge") == "Esquiva"


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_template_has_no_unmarked_words(path):
    marked = (
        r"{% blocktranslate.*?endblocktranslate %}|{% block (?:body_class|first_tab).*?endblock %}"
    )
    marked += r"|{%.*?%}|{{.*?}}|{#.*?#}"
    page = LexborHTMLParser(re.sub(marked, " ", path.read_text("utf-8"), flags=re.DOTALL))
    page.strip_tags(["code"])
    words = [page.root.text(separator=" ")] + [
        node.attributes[name] or ""
        for name in ("aria-label", "title", "placeholder", "alt")
        for node in page.css(f"[{name}]")
    ]
    assert set(re.findall(r"[A-Za-z]{2,}", " ".join(words))) <= SAME_IN_BOTH


def codes_given_to(*names):
    for path in SOURCE:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case (
                    ast.Call(func=ast.Name("partial"), args=[called, ast.Constant() as code])
                    | ast.Call(func=called, args=[ast.Constant() | ast.IfExp() as code, *_])
                ):
                    if re.fullmatch("|".join(names), ast.unparse(called)):
                        given = (code.body, code.orelse) if isinstance(code, ast.IfExp) else [code]
                        yield from filter(None, (x.value for x in given if type(x) is ast.Constant))


def test_every_refusal_and_problem_has_a_message():
    assert set(codes_given_to("Refusal", "BelowTable", "Problem", r"super\(\).__init__")) == set(
        REFUSALS
    )


def test_every_event_and_step_has_a_sentence():
    assert set(codes_given_to("Event", "roll_event", r".+\.log", r".+\.log_roll")) <= set(EVENTS)
    assert set(get_args(StepKind)) == set(STEPS)


def test_every_part_of_a_figure_has_a_name():
    assert set(codes_given_to("Part", r"\w+\.add", r"\w+\.adjust_to")) <= set(PARTS)
