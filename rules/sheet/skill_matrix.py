"""A party's skills, side by side."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.text import Text
from rules.sheet import Sheet
from rules.skills import SkillRow


class Cell(NamedTuple):
    level: int | None
    trained: bool
    best: bool = False


class MatrixRow(NamedTuple):
    name: Text
    cells: list[Cell]


def skill_matrix(sheets: Sequence[Sheet], also: Iterable[SkillRow] = ()) -> list[MatrixRow]:
    """Return each sheet's level in every skill that anyone has, and in those in `also`."""
    known = [
        {spelling: line for line in sheet.skills.values() for spelling in line.name.spellings}
        for sheet in sheets
    ]
    matrix, seen = [], set[str]()
    for row in (*(line.row for sheet in sheets for line in sheet.skills.values()), *also):
        spellings = row.name.spellings
        if seen & spellings or row.entry.kind == "group":
            continue
        seen |= spellings
        untrained = SkillRow(entry=row.entry, specialization=row.specialization, points=0)
        lines = [
            next((own[s] for s in spellings if s in own), None) or sheet.try_skill(untrained)
            for sheet, own in zip(sheets, known, strict=True)
        ]
        best = max((line.level.value for line in lines if line.level), default=None)
        cells = [
            Cell(line.level.value, bool(line.row.points), line.level.value == best)
            if line.level
            else Cell(None, trained=False)
            for line in lines
        ]
        matrix.append(MatrixRow(row.name, cells))
    return matrix
