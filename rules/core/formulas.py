"""An evaluator for attribute formulas such as `($dx + $ht) / 4`.

Python's parser reads the text, and only the few forms below are worked out. Nothing is run.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules.core.refusals import Refusal

MAX_LENGTH = 1_000
MAX_DEPTH = 40
MAX_RESULT = 10**9
MAX_EXPONENT = 100
PRECISION = 10**12

REFERENCE = re.compile(r"\$(\w+)")
_PREFIX = "attribute_"
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_LEADING_NUMBER = re.compile(r"\s*[+-]?\d{1,12}(\.\d{1,12})?", re.ASCII)
# JavaScript's syntax, and what Python's parser is given in its place.
_JS_TO_PYTHON = {
    "&&": " and ",
    "||": " or ",
    "===": "==",
    "!==": "!=",
    "!=": "!=",
    "!": " not ",
    "entity.sizeModifier": "$sm",
}
_JS_TOKENS = re.compile("|".join([_QUOTED.pattern, *map(re.escape, _JS_TO_PYTHON)]))
_RUN_TOGETHER = re.compile(r"\b\d[\w.]*(and|else|for|if|in|is|not|or)")

Value = Fraction | str | bool
Functions = Mapping[str, Callable[..., Value | int]]


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) > MAX_EXPONENT:
        raise OverflowError
    return Fraction(base**exponent)


def _leading_number(written: Value) -> Fraction:
    """Return a value as a number, or the number that a text starts with. Words count as 0.

    A filled-in placeholder may stand in quotes.
    """
    found = _LEADING_NUMBER.match(written) if isinstance(written, str) else None
    return Fraction(found[0] if found else 0 if isinstance(written, str) else written)


_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    # As in JavaScript, the remainder takes the sign of the dividend.
    ast.Mod: lambda left, right: left - right * math.trunc(left / right),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: Functions = {
    "Math.floor": math.floor,
    "Math.ceil": math.ceil,
    "Math.round": lambda number: math.floor(number + Fraction(1, 2)),
    "Math.abs": abs,
    "Math.sqrt": lambda number: Fraction(math.sqrt(number)),
    "Math.max": lambda *numbers: max(numbers),
    "Math.min": lambda *numbers: min(numbers),
    "Math.trunc": math.trunc,
    "Math.pow": _power,
    "Math.cbrt": lambda number: Fraction(math.cbrt(number)),
    "Math.exp": lambda number: Fraction(math.exp(number)),
    "Math.exp2": lambda number: _power(Fraction(2), number),
    "Math.log": lambda number: Fraction(math.log(number)),
    "Math.log1p": lambda number: Fraction(math.log1p(number)),
    "Math.log2": lambda number: Fraction(math.log2(number)),
    "Math.log10": lambda number: Fraction(math.log10(number)),
    "parseInt": lambda written: math.trunc(_leading_number(written)),
    "parseFloat": _leading_number,
    "iff": lambda condition, then, otherwise: then if condition else otherwise,
}


def evaluate(
    formula: str, attribute: Callable[[str], Fraction], functions: Functions | None = None
) -> Fraction:
    """Work out a formula, asking `attribute` for the value of each `$id`."""
    try:
        return _Evaluator(attribute, functions or {}).number(_parse(formula), 0)
    except Refusal:
        raise
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise Refusal("bad_formula", formula=formula[:80]) from error


def evaluate_constant(formula: str) -> Fraction:
    """Work out a formula that refers to no attribute."""

    def none(id: str) -> Fraction:
        raise Refusal("bad_formula", formula=formula[:80])

    return evaluate(formula, none)


@lru_cache(maxsize=1024)
def _parse(formula: str) -> ast.expr:
    """Rewrite a formula's JavaScript syntax as Python, and parse it."""
    if len(formula) > MAX_LENGTH:
        raise ValueError("too long")
    formula = _JS_TOKENS.sub(lambda found: _JS_TO_PYTHON.get(found[0], found[0]), formula)
    source = " ".join(REFERENCE.sub(rf"{_PREFIX}\1", formula).split())
    if "\\" in source or _RUN_TOGETHER.search(_QUOTED.sub("", source)):
        raise ValueError("Python's parser would print a warning")
    return ast.parse(source or "0", mode="eval").body


class _Evaluator:
    def __init__(self, attribute: Callable[[str], Fraction], functions: Functions) -> None:
        self.attribute = attribute
        self.functions = functions

    def number(self, node: ast.expr, depth: int) -> Fraction:
        value = self.value(node, depth)
        if isinstance(value, str):
            raise TypeError("text where a number belongs")
        return value if isinstance(value, Fraction) else Fraction(value)

    def value(self, node: ast.expr, depth: int) -> Value:
        """Evaluate a node, within the limits on depth, size and precision."""
        if depth > MAX_DEPTH:
            raise RecursionError
        value = self._evaluate(node, depth + 1)
        if isinstance(value, str | bool):
            return value
        if abs(value.numerator) > MAX_RESULT * value.denominator:
            raise OverflowError
        exact = value if isinstance(value, Fraction) else Fraction(value)
        return exact if exact.denominator <= PRECISION else exact.limit_denominator(PRECISION)

    def _evaluate(self, node: ast.expr, depth: int) -> Value | int:
        match node:
            case ast.Constant(value=str(words)):
                return words
            case ast.Constant(value=int(number) | float(number)):
                return Fraction(str(number)) if isinstance(number, float) else int(number)
            case ast.Name(id="true" | "false" as name):
                return name == "true"
            case ast.Name(id=name) if name.startswith(_PREFIX):
                return self.attribute(name.removeprefix(_PREFIX))
        return self._operation(node, depth)

    def _operation(self, node: ast.expr, depth: int) -> Value | int:
        match node:
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return self.number(operand, depth) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.UnaryOp(op=ast.Invert(), operand=operand):
                return ~math.trunc(_leading_number(self.value(operand, depth)))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return not self.value(operand, depth)
            case ast.BoolOp(op=op, values=operands):
                *first, last = (self.value(operand, depth) for operand in operands)
                return next((each for each in first if bool(each) == isinstance(op, ast.Or)), last)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                if operate := _OPERATORS.get(type(op)):
                    return Fraction(operate(self.number(left, depth), self.number(right, depth)))
            case ast.Call(func=called, args=arguments, keywords=[]):
                name = _dotted_name(called)
                if function := self.functions.get(name) or _FUNCTIONS.get(name):
                    return function(*(self.value(argument, depth) for argument in arguments))
        raise ValueError("not part of the grammar")


def _dotted_name(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            return f"{owner}.{name}"
    return ""
