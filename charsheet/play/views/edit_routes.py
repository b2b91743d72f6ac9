"""What the play view's own controls post."""

from django import forms

from charsheet.characters.views.edit_routes import EditRoute
from charsheet.play.forms.sheet import (
    ConditionForm,
    GripForm,
    HealingForm,
    InjuryForm,
    PostureForm,
    UpkeepForm,
    WoundForm,
)
from rules.edits import health, items, spells

SET_CONDITION = EditRoute("conditions/<key>/", ConditionForm, health.set_condition, "conditions")

PLAY_VIEW_ROUTES = [
    EditRoute("injure/", InjuryForm, health.injure, "wounds"),
    EditRoute("heal/", HealingForm, health.heal, "wounds"),
    EditRoute("wounds/heal/", WoundForm, health.remove_wound, "wounds"),
    EditRoute("extinguish/", forms.Form, health.extinguish, "wounds"),
    EditRoute("posture/", PostureForm, health.set_posture, "conditions"),
    EditRoute("items/<key>/wield/", GripForm, items.wield),
    EditRoute("spells/<key>/upkeep/", UpkeepForm, spells.pay_upkeep, "spells"),
    EditRoute("spells/<key>/end/", forms.Form, spells.end, "spells"),
    EditRoute("spells/release/", forms.Form, spells.release, "top"),
]
