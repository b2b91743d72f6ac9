"""Passing an offered character to its new owner."""

from dataclasses import replace
from functools import partial

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import models
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import CampaignChange, OwnerChange
from charsheet.core import quotas
from charsheet.party.services.reviews import save_version
from charsheet.sharing.models import Offer, ShareLink
from charsheet.sharing.services import notes, supplements
from rules.campaign.approval import approve_belongings
from rules.character import Character
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits.character import join_campaign, set_waivers
from rules.sheet import Sheet
from rules.sheet.differences import Difference


def check_can_pass(campaign: Campaign, record: models.Character) -> None:
    """Refuse an NPC that is in an encounter, where it may be several hidden copies."""
    if not record.npc:
        return
    fights = campaign.encounters.exclude(stage="ended").values_list("fight", flat=True)
    if any(x["character"] == record.pk for each in fights for x in each.get("combatants", ())):
        raise Refusal("npc_in_encounter", name=record.name)


def hand_over(campaign: Campaign, offer: Offer, owner: User) -> None:
    """Make a character `owner`'s, on the authority of its giver. The caller holds the locks."""
    record, giver = offer.character, offer.giver.user
    quotas.check(owner.characters.exclude(pk=record.pk), quotas.CHARACTERS_OF_A_USER)
    row = models.Character.objects.filter(pk=record.pk)
    # First, so that the action sees it under the terms of a player's character.
    row.update_with_revision(npc=False)
    passed = Difference("owner", "", name=Text(owner.username))
    kind = OwnerChange(owner=owner, headings={record.pk: passed})
    edit = partial(_leave_gm, offer=offer) if offer.giver.is_gm else actions.unchanged
    changed = actions.change(user=giver, pk=record.pk, edit=edit, kind=kind)
    if offer.withholds_notes:
        notes.copy_to_gm_notes(campaign, changed.before)
        notes.erase_from_history(record, changed.before)
    if offer.giver.is_gm:
        supplements.erase_from_history(record, changed.sheet)
    if offer.approves:
        _approve_as_it_stands(giver, changed.record, changed.sheet)
    ShareLink.objects.filter(character=record).delete()


def _leave_gm(sheet: Sheet, offer: Offer) -> Character:
    """Return a GM's character without what is private to them."""
    if offer.withholds_notes:
        sheet = sheet.after(notes.without_notes(sheet))
    if offer.character.npc:
        sheet = sheet.after(join_campaign(sheet, offer.approves, None))
    return supplements.cut_loose(sheet)


def _approve_as_it_stands(gm: User, record: models.Character, sheet: Sheet) -> None:
    """Approve a build, put the character in play, and waive whatever problems it then has."""
    version = save_version(record, gm, approve_belongings(sheet).build, sheet.points.costs)
    record.current_comments.delete()
    models.Character.objects.filter(pk=record.pk).update_with_revision(review="", approved=version)

    def start_play(sheet: Sheet) -> Character:
        playing = sheet.after(replace(approve_belongings(sheet), in_play=True))
        return set_waivers(playing, [problem.id for problem in playing.problems], waived=True)

    actions.change(user=gm, pk=record.pk, edit=start_play, kind=CampaignChange())
