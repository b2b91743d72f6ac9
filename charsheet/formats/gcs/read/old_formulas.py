"""Translating the formula language that GCS had until release 5.36 into today's."""

import json
import re

_MATH = "abs cbrt ceil exp exp2 floor log log10 log1p max min round sqrt"
_ABOUT_A_NAME = {
    "trait_level": "entity.traitLevel",
    "advantage_level": "entity.traitLevel",
    "has_trait": "entity.hasTrait",
    "skill_level": "entity.skillLevel",
}
_FUNCTIONS = {
    **{name: f"Math.{name}" for name in _MATH.split()},
    "if": "iff",
    "signed": "signedValue",
    "enc": "entity.currentEncumbrance",
}
_QUOTED = r'"[^"]{0,200}"'
_ARGUMENT = rf'(?:{_QUOTED}|\([^()]{{0,200}}\)|[^(),"])'
_PIECE = re.compile(
    rf"\b(?P<asks>{'|'.join(_ABOUT_A_NAME)}) ?\((?P<about>(?:{_ARGUMENT}|,){{0,200}})\)"
    rf"|{_QUOTED}|(?<![\w.$])(?P<function>\w+) ?(?=\()|\$self\b|\$sm\b|\^"
)
_IN_A_NOTE = re.compile(r"\|\|([^|\n]{0,200}?(?:\$|\w\()[^|\n]{0,800})\|\|")


def upgrade_formula(old: object, own_id: str = "") -> str:
    """Translate an old formula. `own_id` is the attribute that `$self` stands for."""
    words = {"$self": f"${own_id}", "$sm": "entity.sizeModifier", "^": "**"}

    def piece(found: re.Match[str]) -> str:
        if found["asks"]:
            arguments = (each.strip() for each in re.findall(f"{_ARGUMENT}+", found["about"]))
            return f"{_ABOUT_A_NAME[found['asks']]}({', '.join(map(_quote, arguments))})"
        return _FUNCTIONS.get(found["function"]) or words.get(found[0], found[0])

    return _PIECE.sub(piece, str(old))


def upgrade_note(old: str) -> str:
    """Turn each old ||formula|| in a note into a script."""
    return _IN_A_NOTE.sub(lambda found: f"<script>{upgrade_formula(found[1])}</script>", old)


def _quote(argument: str) -> str:
    """Quote an argument that is a bare word, which the old language took as a string."""
    is_plain = argument in ("true", "false") or argument.startswith('"')
    return argument if is_plain else json.dumps(argument, ensure_ascii=False)
