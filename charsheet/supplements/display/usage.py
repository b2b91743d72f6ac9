"""The warning before removing a material, a property or an entry that others name."""

from django.utils.translation import gettext as _

from charsheet.wording.numbers import text
from rules.catalogue.references import Named, users_of
from rules.catalogue.supplements import Supplement
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material

NAMES_SHOWN = 5


def removal_warning(supplement: Supplement, removed: Named) -> str:
    """Return a warning that names the entries which use `removed`, or "" if none does."""
    users = users_of(supplement, removed)
    if not users:
        return ""
    if isinstance(removed, Material):
        warning = _(
            "Without %(name)s, these keep their quality but no longer follow it: %(users)s."
        )
    elif isinstance(removed, PropertyDefinition):
        warning = _("Without %(name)s, these lose that property: %(users)s.")
    else:
        warning = _("Without %(name)s, these still ask for it: %(users)s.")
    names = ", ".join(text(each.title) for each in users[:NAMES_SHOWN])
    if more := len(users[NAMES_SHOWN:]):
        names = _("%(names)s and %(count)s more") % {"names": names, "count": more}
    return warning % {"name": text(removed.name), "users": names}
