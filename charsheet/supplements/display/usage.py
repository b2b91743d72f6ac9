"""What would be lost with a material, a property or an entry that others name."""

from django.utils.translation import gettext as _

from charsheet.ui.numbers import text
from rules.references import Named, users_of
from rules.supplements import Supplement
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material

NAMES_SHOWN = 5


def removal_warning(supplement: Supplement, removed: Named) -> str:
    """Empty if nothing uses it."""
    users = users_of(supplement, removed)
    if not users:
        return ""
    if isinstance(removed, Material):
        warning = _("%(name)s is used by %(users)s. Without it, they keep the quality they had.")
    elif isinstance(removed, PropertyDefinition):
        warning = _("%(name)s is used by %(users)s. Removing it takes it off them.")
    else:
        warning = _("%(name)s is used by %(users)s. They will go on asking for it.")
    names = ", ".join(text(each.title) for each in users[:NAMES_SHOWN])
    if more := len(users[NAMES_SHOWN:]):
        names = _("%(names)s and %(count)s more") % {"names": names, "count": more}
    return warning % {"name": text(removed.name), "users": names}
