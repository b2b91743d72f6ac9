"""Messages about the journal and the bestiary."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

JOURNAL: dict[str, Promise | str] = {
    "picture_changed_elsewhere": _(
        "Not saved: the picture was changed elsewhere meanwhile. What you typed is still here."
    ),
}
