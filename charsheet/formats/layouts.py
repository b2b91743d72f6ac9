"""`Layout`: what a user said of how to read one table, which a supplement remembers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.core.text import fold

LAYOUTS_KEPT = 50
NAMES_KEPT = 50


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The choices made for one table, and what tells that table when it comes again."""

    # Folded: its headers, or the letters of its columns, and the names of its first rows.
    labels: tuple[str, ...] = ()
    has_header: bool = True
    names: tuple[str, ...] = ()
    # The kind that its heading or its tab names.
    heading: str = ""

    # By column.
    columns: Mapping[int, str] = field(default_factory=dict)
    units: Mapping[int, str] = field(default_factory=dict)
    kind: str = ""
    # The units of the whole file's figures, for those that give none.
    usual_units: tuple[str, ...] = ()
    # By folded name.
    row_kinds: Mapping[str, str] = field(default_factory=dict)
    language: str = ""

    @property
    def has_choices(self) -> bool:
        return any(
            (self.columns, self.units, self.usual_units, self.kind, self.row_kinds, self.language)
        )

    def recall(self, known: Sequence["Layout"], cells: Iterable[str]) -> "Layout":
        """Return this table's layout with the choices made when it was last read, if it was.

        Columns may have been added or moved, if its `cells` show that it is the same table. One
        that only has the same headers takes the columns and units, but not the kind.
        """
        alike = [each for each in known if self._resembles(each)]
        words = set(map(fold, cells)) if alike else set()
        same = next((each for each in alike if not words.isdisjoint(each.names)), None)
        twins = (each for each in alike if each.has_header and each.labels == self.labels)
        if not (last := same or next(twins, None)):
            return self
        return replace(
            self,
            columns=self._moved(last.columns, last.labels),
            units=self._moved(last.units, last.labels),
            usual_units=last.usual_units,
            kind=last.kind if same else "",
            row_kinds=last.row_kinds,
            language=last.language,
        )

    def with_rows(self, names: Mapping[int, str], kinds: Mapping[int, str]) -> "Layout":
        """Return the layout with its rows' names and the kinds chosen for some, both by index."""
        named = {index: fold(name) for index, name in names.items() if name}
        chosen = {named[index]: kind for index, kind in kinds.items() if index in named}
        first = tuple(named.values())[:NAMES_KEPT]
        return replace(self, names=first, row_kinds={**self.row_kinds, **chosen})

    def _resembles(self, other: "Layout") -> bool:
        own, others = set(self.labels), set(other.labels)
        return self.heading == other.heading and 2 * len(own & others) > len(own | others)

    def _moved(self, chosen: Mapping[int, str], labels: tuple[str, ...]) -> dict[int, str]:
        """Return choices that were made for columns with `labels`, by this table's columns."""
        if labels == self.labels:
            return dict(chosen)
        named = ((labels[at], choice) for at, choice in chosen.items() if at < len(labels))
        return {self.labels.index(name): choice for name, choice in named if name in self.labels}


def remember(read: Sequence[Layout], known: Sequence[Layout]) -> tuple[Layout, ...]:
    """Return the layouts to keep: those just `read`, and the `known` ones of other tables."""

    def is_replaced(old: Layout) -> bool:
        return any(
            (new.labels, new.heading) == (old.labels, old.heading) and {*new.names} & {*old.names}
            for new in read
        )

    kept = (*read, *(each for each in known if not is_replaced(each)))
    return tuple(each for each in kept if each.has_choices)[:LAYOUTS_KEPT]
