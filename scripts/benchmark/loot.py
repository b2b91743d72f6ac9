"""Moving all of an NPC's gear into the stash."""

from dataclasses import replace

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.party.services import members
from charsheet.play.services import encounters
from charsheet.play.services.open_encounter import open_encounter
from charsheet.supplements.models import Supplement
from rules.character import Build
from scripts.benchmark import club
from scripts.benchmark.tabs import Tab


def seconds_to_loot(port: int, source: Supplement, times: int) -> float:
    """In a new campaign, from an NPC with `times` the items of a big sheet."""
    whole = club.sheet_from(source, times)
    character = replace(whole, build=Build(items=whole.build.items))
    gm, _ = club.party(source, character, 0)
    user = User.objects.get(pk=gm.user)
    campaign = Campaign.objects.get(memberships__user=user).pk
    npc = members.create_character(user=user, pk=campaign, character=character, npc=True)
    fight = encounters.create(user=user, pk=campaign, name="Loot", counts={npc.pk: 1}, armed=False)
    ((key, sheet),) = open_encounter(user, campaign, fight.pk).scene.sheets.items()
    tab = Tab(port, replace(gm, page=fight.get_absolute_url()))
    tab.get("loot/", htmx=True)
    return tab.post("loot/", take=[f"{key} {row}" for row in sheet.items])
