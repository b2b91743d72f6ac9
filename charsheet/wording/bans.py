"""Messages about what a campaign bans and requires."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

BANS: dict[str, Promise | str] = {
    "entry_banned": _("%(name)s is banned in this campaign."),
    "entry_required": _("This campaign requires %(name)s."),
    "gear_not_required": _("Gear comes and goes, so only a trait or a skill can be required."),
    "required_is_banned": _("%(name)s can't be both banned and required. Remove one first."),
    "tag_missing": _("Type the tag to ban."),
    "too_many_bans": _("A campaign has at most %(limit)s of these. Remove one first."),
}
