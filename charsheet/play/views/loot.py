"""The GM's dialog for moving NPCs' gear and money into the stash."""

from collections import defaultdict

from django import forms
from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.play.services import fights
from charsheet.play.services.open_encounter import open_encounter
from charsheet.play.views.encounters import encounter_as_gm
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to
from rules.combat.moves.looting import has_fallen, lootable
from rules.sheet.differences import MONEY


def loot(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    """Show what can be looted, and take it. A tick is a combatant's key, a space and a row's."""
    encounter, form = encounter_as_gm(request, pk, encounter_pk), forms.Form(post_data(request))
    if form.is_valid():
        wanted = defaultdict(set)
        for combatant, _, row in (each.partition(" ") for each in request.POST.getlist("take")):
            wanted[combatant].add(row)
        with refusals_as_errors(form):
            fights.loot(user=request.user, encounter=encounter, wanted=wanted)
            return go_to(request, f"{encounter.campaign.get_absolute_url()}stash/")
    scene = open_encounter(request.user, pk, encounter_pk).scene
    bodies = [
        {
            "key": key,
            "name": scene.name(key),
            "fallen": has_fallen(sheet),
            "lines": lootable(sheet),
            "money": sheet.character.play.money,
        }
        for key, sheet in scene.sheets.items()
        if scene.combatants[key].npc and (lootable(sheet) or sheet.character.play.money > 0)
    ]
    bodies.sort(key=lambda body: (not body["fallen"], body["name"]))
    context = {"form": form, "bodies": bodies, "money": MONEY, "home": encounter.get_absolute_url()}
    return dialog(request, "play/loot.html", context)
