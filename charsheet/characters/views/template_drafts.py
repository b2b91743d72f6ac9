"""The picks of a template that is not yet applied, kept with the login to outlast a reload."""

from django.contrib.sessions.backends.base import SessionBase

from charsheet.formats import values
from charsheet.supplements.models import Entry
from rules.catalogue.templates.picks import Picks

MOST_KEPT = 5
_SESSION_KEY = "template_drafts"


class Draft:
    """How far a user has gone in applying one edition of a template to one character."""

    def __init__(self, session: SessionBase, pk: int, entry: Entry) -> None:
        self._session, self._name = session, f"{pk} {entry.pk} {entry.edition}"
        self._drafts = dict(session.get(_SESSION_KEY, {}))

    def load(self) -> tuple[Picks, str] | None:
        """Return the picks, and the step that was last shown."""
        kept = self._drafts.get(self._name)
        return (values.load(Picks, kept["picks"]), kept["step"]) if kept else None

    def save(self, picks: Picks, step: str) -> None:
        draft = {"picks": values.dump(picks), "step": step}
        if self._drafts.pop(self._name, None) != draft:
            newest = [*self._drafts.items(), (self._name, draft)][-MOST_KEPT:]
            self._session[_SESSION_KEY] = dict(newest)

    def discard(self) -> None:
        if self._drafts.pop(self._name, None):
            self._session[_SESSION_KEY] = self._drafts
