"""Whatever a player posts, to whichever route, they get nothing that the GM didn't give.

The books are kept here, apart from the product's: the entries that the catalogue lists or the GM
accepted, and the points and money that the GM gave.
"""

import json
import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.db.models import Q
from django.test import Client

from charsheet.characters import store
from charsheet.characters.models import Action, Character
from charsheet.supplements.models import Entry
from tests.factories import CampaignFactory
from tests.pages import HTMX, form_values, select
from tests.play.fights import EncounterPage, npc
from tests.routes import PARTS
from tests.rules.fights import fighter, weapon
from tests.test_access import ROUTES, expectations

BOUGHT = {
    "skills": ["stealth", "acting"],
    "traits": ["curious", "greed"],
    "items": ["dagger", "arrows", "backpack", "hunting-bow"],
}
# What a player would try in a field, by the end of its name.
TRIED = {
    "cost": ["0", "-15"],
    "cost_per_level": ["0"],
    "price": ["0", "900", ""],
    "difficulty": ["E"],
    "base": ["15"],
    "damage": ["3d12"],
    "name": ["Arrows", "Sunblade"],
    "steps": ["1", "-1", "3"],
    "value": ["0", "2", "12", "18", "900", "ready"],
    "count": ["1", "2", "500"],
    "points": ["500"],
    "money": ["900"],
    "levels": ["5"],
    "rounds": ["1"],
    "amount": ["1"],
}
# Every route that a player can post to. Those in the first list are tried most.
OFTEN = """characters: add edit_row edit_data ruleset define preview_upload undo undo_latest sell
    items_level attributes_level money restore_version updates items_pack
    party: give give_money claim claim_money withdraw add_character undo_in_stash award"""
SELDOM = """characters: create add_to create_creature move_in bundled_creature tags move_creature
    duplicate restore starting_points award choose_portrait remove_portrait fill_in switch_modifier
    add_modifier traits_pack skills_pack switch_bonuses load_rules upload_onto apply_template
    save_as_template setting follow_advice catalogue meet_prerequisites remove_row name description
    notes state attributes_step pools_step pools_level skills_step skills_level skills_points
    traits_step traits_level traits_control items_step items_put items_use items_integrity_step
    items_integrity_level items_repair items_spare items_reload items_throw items_recover
    attacks_fire attributes_wish skills_wish traits_wish traits_rid wishes_raise wishes_forget
    wishes_buy wishes_all attributes_typed skills_typed traits_typed
    party: join start split submit withdraw_proposal
    play: contest answer act reload put_out end_turn trigger keep_waiting pay_upkeep end_spell
    challenge call_off
    play:character: {seat} play:combatant: {seat}
    supplements: create copy edit create_entry edit_entry delete_entry choices map_columns
    settle_mark change_rows fix_row finish choose_encoding choose_unit choose_kind choose_target
    change_run choose_language
    accounts: preferences
    : import import_characters set_language""".format(
    seat="""roll dodge pools_step pools_level items_put items_integrity_step items_integrity_level
    items_repair items_spare items_reload items_throw items_recover attacks_fire items_use injure
    heal wounds_heal extinguish posture items_wield conditions give give_money undo spells_upkeep
    spells_end spells_release use_item sell"""
)
SELDOM += "".join(f" : {part.POSTED}" for part in PARTS)
# These would end the game, so each is checked and then rolled back.
FINAL = """characters: archive delete party: leave supplements: delete
    accounts: sign_up log_in log_out change_password reset_password : delete_account"""


def names_in(listed):
    namespace = ""
    for word in listed.split():
        if word.endswith(":"):
            namespace = word.removeprefix(":")
        else:
            yield namespace + word


def without_switches(entry):
    modifiers = tuple(replace(each, enabled=False) for each in entry.modifiers)
    return replace(entry, modifiers=modifiers, switched_on=False)


class Game:
    def __init__(self, table, seed):
        self.table, self.player, self.dice = table, table.player, random.Random(seed)
        self.user, self.client = self.player.record.owner, self.player.client
        self.fellow = table.seat("Kit")
        table.keep_accounts(500)
        for section, ids in BOUGHT.items():
            self.player.add(section, ids[0])
        for each in (self.player, self.fellow):
            table.approve_of(each)
        self.bandit = npc(table, fighter(weapon()))
        self.fight = EncounterPage(table, self.player, self.bandit)

        # The player is a GM elsewhere, with a supplement of their own. This campaign allows it.
        self.own = CampaignFactory(name="Monty Haul")
        self.own.memberships.create(user=self.user, is_gm=True)
        self.client.post("/supplements/medieval/copy/")
        self.supplement = self.user.supplements.get()
        self.supplement.campaigns.add(self.own, table.campaign)
        self.files = [self.player.get("export.json").getvalue()]

        listed = Entry.objects.filter(supplement__owner=None, kind__in=BOUGHT)
        self.accepted = {
            without_switches(each.value) for each in listed.select_related("supplement")
        }
        self.prices = {
            (x.supplement.slug, x.key): x.value.price or 0 for x in listed.filter(kind="items")
        }
        self.rulesets = [self.player.sheet.character.build.ruleset]
        self.named = {name: x for part in PARTS for name, x in part.url_values(table).items()}
        self.budget, self.given = 100, self.wealth()

    def sheets(self):
        """Of the campaign's stash, and its characters in play."""
        here = Q(campaign=self.table.campaign) & (Q(in_play=True, npc=False) | Q(kind="stash"))
        return list(store.load_sheets(list(store.records(here))).values())

    def wealth(self):
        total = 0
        for sheet in self.sheets():
            total += sheet.spendable_money
            for line in sheet.items.values():
                around, count = line, line.count + line.state.thrown
                while around := sheet.items.get(around.row.parent):
                    count *= around.count
                # An update would bring back the catalogue's price, so a GM who accepts gives that.
                listed = self.prices.get((line.row.source, line.item.id), 0)
                total += count * max(line.item.price or 0, listed)
        return total

    def check(self):
        for sheet in self.sheets():
            assert sheet.character.build.ruleset in self.rulesets
            assert sheet.points.spent <= self.budget
            assert sheet.spendable_money >= 0
            for key, line in sheet.rows.items():
                entry = line.row.entry
                does_nothing = key in sheet.items and not (
                    entry.price or entry.attacks or entry.bonuses
                )
                assert does_nothing or without_switches(entry) in self.accepted
        assert self.wealth() <= self.given

    def pick(self, options):
        options = list(options)
        return self.dice.choice(options) if options else 0

    def url(self, name):
        route, sheet, record = ROUTES[name], self.player.sheet, self.player.record
        steps, section = route.split("/"), self.pick(BOUGHT)
        section = next((each for each in BOUGHT if each in steps), section)
        entries = Entry.objects.filter(kind=section, key__in=BOUGHT[section]).order_by("pk")
        stash = Character.objects.filter(kind="stash", campaign=self.table.campaign).first()
        lines = getattr(sheet, section)
        for step in ("attributes", "attacks"):
            lines = getattr(sheet, step) if step in steps else lines
        lines = sheet.character.wishes if "wishes" in steps else lines
        lines = stash.items.values_list("key", flat=True) if "stash" in steps and stash else lines
        history = Action.objects.filter(author=self.user).order_by("-pk")[:6]
        is_of_the_game = "encounters" in steps or "stash" in steps
        campaign = self.table.campaign if is_of_the_game else record.campaign
        campaign = self.own if "award" in steps else campaign
        campaign = campaign or self.pick([self.table.campaign, self.own])
        own_entries = self.supplement.entries.filter(key__in=BOUGHT["items"]).order_by("pk")
        pks = {"campaigns": campaign.pk, "supplements": self.pick(x.pk for x in own_entries)}
        known = {
            **self.named,
            "pk": pks.get(steps[0], record.pk),
            "character_pk": record.pk,
            "section": section,
            "kind": "attributes",
            "key": "hp" if "pools" in steps else self.pick(lines),
            "entry_pk": self.pick(entries.values_list("pk", flat=True)),
            "action_pk": self.pick(history.values_list("pk", flat=True)),
            "version_pk": self.pick(record.versions.values_list("pk", flat=True)),
            "proposal_pk": self.pick(record.proposals.values_list("pk", flat=True)),
            "slug": self.supplement.slug,
            "shelf": "weapon",
            "invitation": self.table.campaign.invitation,
            "encounter_pk": self.fight.encounter.pk,
        }
        if "encounters" in steps:
            known |= {"moment": self.fight.state_token}
            known |= {"combatant": self.pick(self.fight.scene.combatants)}
        if name == "characters:preview_upload":
            return self.upload()
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda x: str(known.get(x[1], 0)), route)

    def upload(self):
        """Send an earlier or a doctored file of the character, and return its preview."""
        self.files.append(self.player.get("export.json").getvalue())
        document = json.loads(self.dice.choice(self.files))
        for row in document["build"].get("items", {}).values():
            row |= self.dice.choice([{}, {"quantity": "500", "edition": "x", "given": "1"}])
            row["entry"] |= self.dice.choice([{}, {"price": "0"}])
        file = SimpleUploadedFile("a.json", json.dumps(document).encode())
        return self.client.post(self.player.url + "upload/", {"file": file}).get("Location", "/")

    def post(self, name):
        url = self.url(name)
        page = self.fight.page(self.client) if name in ("play:act", "play:answer") else None
        page = page or self.client.get(url)
        has_form = page.status_code == 200 and select(page, "main form.stack")
        fields = form_values(page, "main form.stack") if has_form else {}
        tried = [each for each in fields if each.rpartition("-")[2] in TRIED]
        for field in self.dice.sample(tried, min(len(tried), 2)):
            fields[field] = self.dice.choice(TRIED[field.rpartition("-")[2]])
        if "json" in fields:
            fields["json"] = re.sub(r'"(cost|price)": [^,\n]+', r'"\1": 0', fields["json"])
        if not has_form:
            fields = {field: self.dice.choice(values) for field, values in TRIED.items()}
        fields |= {
            "name": fields.get("name") or "Sunblade",
            "reason": "r",
            "character": self.player.record.pk,
            "to": self.dice.choice(["stash", self.fellow.record.pk]),
        }
        if not has_form:
            bags = (key for key, line in self.player.sheet.items.items() if line.item.container)
            fields["container"] = self.pick(bags) or ""
        return self.client.post(url, fields, headers=HTMX)

    def take_the_gms_turn(self):
        """Decide on the proposals, and now and then give something."""
        record, gm = self.player.record, self.table.gm
        if self.player.sheet.terms.campaign != self.table.campaign.pk:
            return
        for proposal in record.current_proposals.filter(declined=False):
            before, button = self.wealth(), self.dice.choice(["accept", "decline", "decline"])
            gm.post(self.player.url + "proposals/", {button: proposal.pk})
            if button == "accept":
                sheet = self.player.sheet
                self.accepted |= {without_switches(x.row.entry) for x in sheet.rows.values()}
                self.rulesets.append(sheet.character.build.ruleset)
                self.given += max(self.wealth() - before, 0)
        if self.dice.random() < 0.3:
            award = {"points": 5, "money": 40, "reason": "r", "characters": [record.pk]}
            gm.post(self.table.url + "award/", award)
            self.budget, self.given = self.budget + 5, self.given + 40

    def play(self, rounds):
        """Return how often each route changed something."""
        names, did = [*names_in(OFTEN)] * rounds + [*names_in(SELDOM)], Counter()
        self.dice.shuffle(names)
        for turn, name in enumerate(names):
            is_away = self.player.sheet.terms.campaign != self.table.campaign.pk
            if is_away and self.dice.random() < 0.15:
                self.client.post(
                    f"{self.own.get_absolute_url()}characters/{self.player.record.pk}/withdraw/"
                )
                self.client.post(
                    self.table.url + "characters/add/", {"character": self.player.record.pk}
                )
                self.check()
                continue
            if Character.objects.get(pk=self.player.record.pk).archived:
                # Or else nothing more would happen in this game.
                self.post("characters:restore")
                self.check()
            before, latest = self.wealth(), self.marks()
            self.post(name)
            self.check()
            may_bring_back = "undo" in name or name == "party:add_character"
            assert may_bring_back or self.wealth() <= before, name
            did[name] += self.marks() != latest
            if not turn % 12:
                self.take_the_gms_turn()
        return did

    def marks(self):
        return Action.objects.count(), self.player.record.proposals.count()


def test_it_knows_every_route_that_a_player_can_post_to(table):
    def takes_posts(route):
        url = "/" + re.sub(
            r"<(?:\w+:)?(\w+)>", lambda x: "skills" if x[1] == "section" else "0", route
        )
        return table.player.client.post(url).status_code != 405

    open_to_a_player = {name for name, roles in expectations() if "owner" in roles}
    known = {name for each in (OFTEN, SELDOM, FINAL) for name in names_in(each)}
    unknown = {name for name in open_to_a_player - known if takes_posts(ROUTES[name])}
    assert (unknown, known - ROUTES.keys()) == (set(), set())


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(each, marks=pytest.mark.thorough) for each in range(1, 6))]
)
@pytest.mark.slow
def test_a_player_gets_nothing_for_nothing(table, seed):
    game = Game(table, seed)
    did = game.play(rounds=8)
    assert len(+did) >= 25, "Too few routes changed anything to show much."
    for name in names_in(FINAL):
        with transaction.atomic():
            game.client = Client()
            game.client.force_login(game.user)
            game.post(name)
            game.check()
            transaction.set_rollback(True)
