"""A difference between two sheets, in words."""

from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from charsheet.characters.models import Change
from charsheet.formats import values
from charsheet.wording.labels import WHEREABOUTS
from charsheet.wording.numbers import figures, money, signed, text
from rules.sheet.differences import RID, Difference

_WHOLE_SENTENCES = {
    ("profile", "name"): _("Changed the name"),
    ("profile", "description"): _("Changed the description"),
    ("profile", "notes"): _("Changed the notes"),
    ("profile", "portrait"): _("Changed the portrait"),
    ("profile", "setting"): _("Changed the setting"),
    ("ruleset", ""): _("Changed the body or the sheet's own rules"),
    ("waivers", ""): _("Changed which problems are waived"),
    ("wishes", ""): _("Changed the wish list"),
    ("state", "accepted"): _("Approved what came from outside the campaign"),
    ("state", "money_refused"): _("Refused the money from outside the campaign"),
    ("state", "proposal"): _("Accepted a proposal"),
    ("state", "from_archetype"): _("Started from an archetype"),
    ("state", "archived"): _("Archived the character"),
    ("state", "retired"): _("Retired the character"),
    ("state", "unarchived"): _("Brought the character back from the archive"),
    ("state", "in_play"): _("Started play"),
    ("state", "being_created"): _("Reopened creation"),
}
_NAMES = {"ledger": _("Starting points"), "pools": _("Current %(name)s")}
_ASPECTS = {
    "container": _("%(name)s, in"),
    "count": _("%(name)s, left"),
    "integrity": _("%(name)s, Integrity"),
    "loaded": _("%(name)s, loaded"),
    "money": _("Money"),
    "spare": _("%(name)s, spare rounds"),
    "thrown": _("%(name)s, thrown"),
    "where": "%(name)s:",
}
_HEALTH = {
    "wounds": _("Wounds"),
    "burns": _("Turns of burning"),
    "conditions": _("Conditions"),
    "posture": _("Posture"),
    "kept_up": _("Spells kept up"),
    "held_spell": _("Spell in hand"),
}
_ADDED, _REMOVED, _EDITED = _("Added %(name)s"), _("Removed %(name)s"), _("Edited %(name)s")
_MEMBERSHIP = {"added": _("Joined %(name)s"), "removed": _("Left %(name)s")}
_WISHES = {
    "added": _("Wished for %(name)s"),
    "changed": _("Wished for %(name)s"),
    "removed": _("Took %(name)s off the wish list"),
}
_TRADES = {
    "gave": _("Gave to %(name)s"),
    "bequeathed": _("Retired, and left everything to %(name)s"),
    "received": _("Received from %(name)s"),
    "taken": _("Taken by %(name)s"),
    "split": _("Split among %(name)s"),
    "looted": _("Loot from %(name)s"),
    "sold": _("Sold %(name)s"),
    "awarded": _("From the GM: %(name)s"),
}
_EFFECTS = {
    "added": _("Effect: %(name)s"),
    "changed": _("Effect: %(name)s"),
    "removed": _("Ended: %(name)s"),
}
_TIME = {"time_passes": _("Time passed: %(time)s"), "rests": _("Rested: %(time)s")}
_WISH_TO_REMOVE = _("Wished to be rid of %(name)s")
_AWARDS = {"added": _("Awarded %(points)s"), "removed": _("Took back an award of %(points)s")}


def change_text(change: Change) -> list[str]:
    """Return a sentence for each difference in a history entry."""
    return [difference_text(values.load(Difference, each)) for each in change.differences]


def difference_text(difference: Difference) -> str:
    """Return a sentence for the difference, followed by its cost in points, if any."""
    cost = f", {signed(difference.points)}" if difference.points else ""
    return _sentence(difference) + cost


def _sentence(difference: Difference) -> str:
    if sentence := _WHOLE_SENTENCES.get((difference.section, difference.key)):
        return str(sentence)
    name = text(difference.name)
    before, after = figures(difference.before), figures(difference.after)
    if difference.section == "wishes":
        if after == RID:
            return _WISH_TO_REMOVE % {"name": name}
        return _WISHES[difference.kind] % {"name": f"{name} {after}".strip()}
    if difference.section in ("transfer", "trade"):
        return (_TRADES[difference.key] % {"name": name}).removesuffix(": ")
    if difference.section == "effects":
        return _EFFECTS[difference.kind] % {"name": f"{name} {after}".strip()}
    if difference.section == "time":
        return _TIME[difference.key] % {"time": name}
    if difference.section == "owner":
        return _("Passed to %(name)s") % {"name": name}
    if difference.section == "campaign":
        return _MEMBERSHIP[difference.kind] % {"name": name}
    if difference.section == "awards":
        award = _AWARDS[difference.kind] % {"points": before or after}
        return f"{award}: {name}" if name else award
    return _line_sentence(difference, name, before, after)


def _line_sentence(difference: Difference, name: str, before: str, after: str) -> str:
    """Word an addition, a removal or a changed value, such as "ST 10 → 11"."""
    if difference.section == "states":
        aspect = difference.key.rpartition(":")[2]
        name = str(_ASPECTS[aspect]) % {"name": name}
        if aspect == "money":
            before, after = (money(Decimal(x.en)) for x in (difference.before, difference.after))
        if aspect == "where":
            before, after = str(WHEREABOUTS[before]), str(WHEREABOUTS[after])
    if difference.section == "health":
        name = str(_HEALTH[difference.key])
    name = _NAMES.get(difference.section, "%(name)s") % {"name": name}
    if difference.kind != "changed":
        verb = _ADDED if difference.kind == "added" else _REMOVED
        return verb % {"name": f"{name} {before or after}".strip()}
    if before == after:
        return _EDITED % {"name": name}
    return f"{name} {before or '–'} → {after or '–'}"
