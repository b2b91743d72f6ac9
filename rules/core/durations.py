"""Lengths of game time, in seconds, and as they are written: "10 min", "1 h 30 min"."""

import re

from rules.core.text import Text, fold

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_SYMBOLS = {"d": DAY, "h": HOUR, "min": MINUTE, "s": 1}
_WORDS = {
    1: "s sec secs second seconds seg segundo segundos turn turns turno turnos round rounds ronda"
    " rondas asalto asaltos",
    MINUTE: "min mins minute minutes minuto minutos",
    HOUR: "h hr hrs hour hours hora horas",
    DAY: "d day days dia dias",
    7 * DAY: "week weeks semana semanas",
    30 * DAY: "month months mes meses",
}
_UNITS = {word: seconds for seconds, words in _WORDS.items() for word in words.split()}
_TERM = re.compile(r"([0-9]{1,6}) ?([a-z]+)(?:\.? |\.?$)")
_TERMS = re.compile(rf"(?:{_TERM.pattern}){{1,4}}")


def parse_duration(written: str) -> int | None:
    """Return the seconds that a time in either language comes to, or None if it is not one."""
    words = fold(written)
    terms = _TERM.findall(words) if _TERMS.fullmatch(words) else []
    if not terms or any(unit not in _UNITS for _, unit in terms):
        return None
    return sum(int(count) * _UNITS[unit] for count, unit in terms)


def duration_text(seconds: int, most_units: int = 4) -> Text:
    """Write a time in its largest units, which are the same in both languages."""
    terms: list[str] = []
    for symbol, size in _SYMBOLS.items():
        count, seconds = divmod(seconds, size)
        if count or terms:
            terms.append(f"{count} {symbol}" if count else "")
    return Text(" ".join(filter(None, terms[:most_units])) or "0 s")
