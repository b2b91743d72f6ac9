"""Messages about forms that edit a whole record."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

EDITING: dict[str, Promise | str] = {
    "changed_while_saving": _(
        "Not saved: this was changed elsewhere at the same moment. Save again to add your changes."
    ),
    "material_gives_no_damage": _(
        "“%(name)s” is not a known material, so it gives the weapon no damage."
    ),
    "typed_in_part": _(
        "Of “%(text)s”, only %(reading)s can go here. Put the rest in the description."
    ),
}
