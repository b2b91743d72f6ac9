"""What the play view's own controls post."""

from django import forms

from charsheet.characters.views.edit_routes import EditRoute
from charsheet.play.forms import sheet
from rules.edits import health, items, spells

SET_CONDITION = EditRoute(
    "conditions/<key>/", sheet.ConditionForm, health.set_condition, "conditions"
)

# These go into the log.
KEPT_SPELL_ROUTES = [
    EditRoute("spells/<key>/upkeep/", sheet.UpkeepForm, spells.pay_upkeep, "spells"),
    EditRoute("spells/<key>/end/", forms.Form, spells.end, "spells"),
]

PLAY_VIEW_ROUTES = [
    EditRoute("injure/", sheet.InjuryForm, health.injure, "wounds"),
    EditRoute("heal/", sheet.HealingForm, health.heal, "wounds"),
    EditRoute("wounds/heal/", sheet.WoundForm, health.remove_wound, "wounds"),
    EditRoute("extinguish/", forms.Form, health.extinguish, "wounds"),
    EditRoute("posture/", sheet.PostureForm, health.set_posture, "conditions"),
    EditRoute("items/<key>/wield/", sheet.GripForm, items.wield),
    EditRoute("spells/release/", forms.Form, spells.release, "top"),
]
