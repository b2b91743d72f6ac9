from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.formulas import evaluate
from rules.core.refusals import Refusal


def work_out(formula):
    return evaluate(formula, lambda id: Fraction({"dx": 13}.get(id, 10)))


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("($dx + $ht) / 4", "23/4"),
        ("0.1 + 0.2", "3/10"),
        ("1 + 2 * 3 ** 2", 19),
        ("Math.round(2.5) + Math.round(-2.5)", 1),
        ("Math.max(1, Math.ceil($dx / 2), Math.floor(-0.5))", 7),
        ("iff($dx > 12, 1, 2) + iff(false, 10, 20)", 21),
        ("", 0),
    ],
)
def test_formulas_are_exact(formula, value):
    assert work_out(formula) == Fraction(value)


@pytest.mark.parametrize(
    "formula",
    ["1 / 0", "1 +", "len('ab')", "'a' * 9", "'a'", "9 ** 9 ** 9", "1e999", "(-1) ** 0.5", "[1]"],
)
def test_what_is_outside_the_grammar_or_its_bounds_is_refused(formula):
    with pytest.raises(Refusal, match="bad_formula"):
        work_out(formula)


@pytest.mark.parametrize("formula", ["-" * 900 + "1", "(" * 400 + "1" + ")" * 400, "1+" * 9000])
def test_deep_and_long_formulas_are_refused(formula):
    with pytest.raises(Refusal, match="bad_formula"):
        work_out(formula)


TOKENS = [*"()+-*/<>,.019 '", "**", "$dx", "Math.max", "Math.floor", "iff", "true", "e", "\0"]


@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join))
def test_any_text_gives_a_number_or_a_refusal(formula):
    with suppress(Refusal):
        assert isinstance(work_out(formula), Fraction)


@pytest.mark.parametrize("formula", ["1if 1 else 2", "0x1for", "1.or 2", r"'\d'"])
def test_a_bad_formula_prints_nothing_to_the_servers_log(formula, recwarn):
    with pytest.raises(Refusal, match="bad_formula"):
        evaluate(formula, Fraction)
    assert not recwarn
