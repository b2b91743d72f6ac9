"""Every route, tried by everyone. A route that is not listed here fails the test."""

import re
from copy import deepcopy
from dataclasses import replace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from charsheet.characters.models import Action
from charsheet.supplements import store
from charsheet.supplements.models import Entry, Supplement
from rules.catalogue.templates.template import Template
from rules.core.text import Text
from rules.entries import EntryModifier
from tests.characters.test_roster import upload
from tests.factories import CharacterFactory, MembershipFactory, UserFactory
from tests.formats.gcs import sheet_file
from tests.formats.test_portraits import picture
from tests.play.fights import EncounterPage
from tests.routes import PARTS
from tests.routes.roles import ACCOUNTS, EVERYONE, GM, INSIDERS, MEMBERS, OWNER, USERS
from tests.table import logged_in

SEAT = """dodge roll pools_step pools_level items_put items_integrity_step items_integrity_level
    find_roll items_repair items_spare items_reload items_throw items_recover attacks_fire
    items_use injure heal wounds_heal extinguish posture items_wield conditions
    use_item sell give give_money undo spells_upkeep spells_end spells_release"""

# The owner has the character, the supplement and the import preview that the URLs name.
ALLOWED = [
    (
        EVERYONE,
        "health service_worker set_language reference party:join",
    ),
    (EVERYONE, "accounts: sign_up log_in log_out"),
    (USERS, "own_data accounts:preferences party:index home characters:add_to"),
    (ACCOUNTS, "accounts:change_password party:start characters:create"),
    (ACCOUNTS, "characters: bestiary create_creature move_in bundled_creature"),
    (MEMBERS, "party: stash claim claim_money split"),
    (INSIDERS, "party:give party:give_money party:undo_in_stash characters:sell"),
    (INSIDERS, "characters:items_use"),
    (GM, "party:discard party:decide play:loot"),
    (OWNER, "characters: tags move_creature"),
    (ACCOUNTS, "import import_characters"),
    (ACCOUNTS, "supplements: create template progress"),
    (USERS, "armory supplements:index"),
    (OWNER, "balance"),
    (OWNER, "supplements: show entry export copy edit delete create_entry edit_entry delete_entry"),
    (OWNER, "supplements: preview map_columns settle_mark change_rows fix_row finish"),
    (OWNER, "supplements: choose_encoding choose_unit choose_kind choose_target choices"),
    (OWNER, "supplements: change_run choose_language"),
    (OWNER, "characters: duplicate archive restore delete import_report preview_upload"),
    (MEMBERS, "characters:portrait party:campaign party:leave party:add_character"),
    (INSIDERS, "party:submit party:withdraw party:withdraw_proposal"),
    # It is the owner's turn, with no roll waiting: tests/play has the rest.
    (MEMBERS, "play: table contest encounter answer"),
    (INSIDERS, "play: sheet combatant act reload put_out end_turn trigger keep_waiting"),
    (INSIDERS, f"play:character: {SEAT}"),
    (INSIDERS, f"play:combatant: {SEAT}"),
    (GM, "play: party_roll new_encounter add quick_npc end resume delete undo speed"),
    (GM, "party: allow put_first load_rules downloads export"),
    (INSIDERS, "play: pay_upkeep end_spell"),
    (GM, "play: forecast new_forecast"),
    # The owner is the one challenged.
    (INSIDERS, "play: challenge call_off"),
    (OWNER, "play:calls"),
    (GM, "play: begin skip give_turn remove allow_defense multiply"),
    (
        GM,
        "party: unarmed notes delete invitation role remove_member add_npc board award review",
    ),
    (
        INSIDERS,
        """characters: sheet print text points starting_points award choose_portrait remove_portrait
        history undo undo_latest versions version restore_version ruleset updates export
        edit_data fill_in switch_modifier add_modifier traits_pack skills_pack
        switch_bonuses load_rules downloads export_gcs upload_onto
        templates apply_template save_as_template
        setting checklist follow_advice catalogue meet_prerequisites
        pick add define edit_row remove_row name description notes state money
        attributes_step attributes_level pools_step pools_level
        skills_step skills_level skills_points traits_step traits_level traits_control
        items_step items_level items_put items_pack items_integrity_step items_integrity_level
        items_repair items_spare items_reload items_throw items_recover attacks_fire
        attributes_typed skills_typed traits_typed
        attributes_wish skills_wish traits_wish traits_rid
        wishes_raise wishes_forget wishes_buy wishes_all
        attributes_details skills_details traits_details items_details attacks_details
        move dodge lift damage load protection""",
    ),
]


def expectations():
    for roles, listed in (*ALLOWED, *(each for part in PARTS for each in part.ALLOWED)):
        first, *rest = listed.split()
        names = [first + name for name in rest] if first.endswith(":") else [first, *rest]
        yield from ((name, roles) for name in names)


def routes(patterns, prefix="", namespace=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, route, inner)
        else:
            yield f"{namespace}{pattern.name}", route


ROUTES = dict(routes(get_resolver().url_patterns))


def test_every_route_has_an_expectation():
    assert sorted(name for name, _ in routes(get_resolver().url_patterns)) == sorted(
        dict(expectations())
    )


@pytest.fixture
def url_of(table):
    player, owner = table.player, table.player.record.owner
    keys = {
        "skills": player.add("skills", "stealth"),
        "traits": player.add("traits", "curious"),
        "items": player.add("items", "mace"),
        "attacks": "unarmed-0",
        "attributes": "st",
    }
    upload(player, picture())
    action = Action.objects.latest("pk")
    table.approve()
    player.client.post("/supplements/modern/copy/")
    player.client.post("/import/", {"pasted": "Name,Damage\nAxe,1d6"})
    supplement = owner.supplements.get()
    core = Supplement.objects.get(slug="core")
    modifiers = (EntryModifier(id="m", name=Text("M")),)
    templates = (Template(id="t", name=Text("T")),)
    store.add_rows(
        core, store.Rows.of(replace(core.outline, modifiers=modifiers, templates=templates))
    )
    store.add_rows(supplement, store.Rows.of(replace(supplement.outline, templates=templates)))
    pks = {
        "characters": player.record.pk,
        "campaigns": table.campaign.pk,
        "calls": owner.pk,
        "site": owner.pk,
        "import": owner.drafts.get().pk,
        "supplements": supplement.entries.first().pk,
    }
    creature = CharacterFactory(owner=owner, kind="creature")
    player.post(f"items/{player.add('items', 'torch')}/give/", to="stash")
    gift = Action.objects.latest("pk")
    fight = EncounterPage(table, player)
    challenge = table.campaign.challenges.create(
        challenger=table.seat("Ana").record, rival=player.record, roll={"code": "rolls"}
    )
    values = {
        "encounter_pk": fight.encounter.pk,
        "moment": fight.state_token,
        "combatant": fight.key("Bruna"),
        "kind": "traits",
        "section": "traits",
        "digest": player.sheet.character.profile.portrait,
        "action_pk": action.pk,
        "version_pk": player.record.versions.get().pk,
        "entry_pk": Entry.objects.get(key="greed").pk,
        "modifier_pk": core.entries.get(kind="modifiers").pk,
        "character_pk": player.record.pk,
        "member_pk": MembershipFactory(campaign=table.campaign).pk,
        "invitation": table.campaign.invitation,
        "slug": supplement.slug,
        "upload_pk": owner.uploads.create(character=player.record, content=sheet_file()).pk,
        "report_pk": owner.reports.create(files=[]).pk,
        "id": "medieval-wolf",
        "shelf": "weapon",
        "challenge_pk": challenge.pk,
        "extension": "csv",
    }
    for part in PARTS:
        values |= part.url_values(table)

    def fill(route, **instead):
        steps = route.split("/")
        key = next((keys[step] for step in steps if step in keys), keys["traits"])
        known = {**values, "pk": pks.get(steps[0]), "key": key, **instead}
        known |= {"entry_pk": core.entries.get(key="t").pk} if "templates" in steps else {}
        known |= {"pk": supplement.entries.get(key="t").pk} if "choices" in steps else {}
        known |= {"pk": creature.pk} if steps[2:3] in (["tags"], ["bestiary"]) else {}
        known |= {"action_pk": gift.pk} if "stash" in steps else {}
        known |= {"slug": "core"} if {"allow", "first"} & {*steps} else {}
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(known.get(name[1], 0)), route)

    return fill


FIELDS = {"steps": 1, "value": 12, "points": 1, "field": "name", "language": "en"}


def sent_away(answer):
    """To log in, to make a guest an account, or from a GET of a fight's move back to the fight."""
    to, asked = answer.get("Location", ""), answer.request
    is_back_to_the_fight = asked["REQUEST_METHOD"] == "GET" and "/encounters/" in to
    return "log-in/?next=" in to or to == "/guest/account/" or is_back_to_the_fight


def gets_in(client, url):
    answers, cookies = [], deepcopy(client.cookies)
    for send in (client.get, client.post):
        with transaction.atomic():
            answers.append(send(url, FIELDS))
            transaction.set_rollback(True)
    # One of the routes logs out.
    client.cookies = cookies
    return any(
        answer.status_code not in (401, 404, 405) and not sent_away(answer) for answer in answers
    )


# Between them, these two meet most of the rules.
QUICK_ROLES = ["fellow", "owner"]
SLOW_ROLES = [pytest.param(x, marks=pytest.mark.slow) for x in sorted(EVERYONE - {*QUICK_ROLES})]


@pytest.mark.parametrize("role", QUICK_ROLES + SLOW_ROLES)
def test_each_route_lets_in_exactly_those_it_should(table, url_of, role):
    guest = UserFactory(guest_of=table.campaign.pk)
    MembershipFactory(campaign=table.campaign, user=guest)
    user = {
        "stranger": UserFactory(),
        "admin": UserFactory(is_superuser=True),
        "guest": guest,
        "fellow": table.seat("Inés").record.owner,
        "owner": table.player.record.owner,
        "disabled": table.player.record.owner,
        "gm": table.gm_member.user,
    }.get(role)
    client = logged_in(user) if user else Client()
    if role == "disabled":
        user.is_active = False
        user.save()
    if role == "holder":
        assert client.get(url_of(ROUTES["sharing:shared"])).status_code == 200
    guessed = {} if role == "holder" else {"share_token": "a-guess"}
    let_in = {name for name, route in ROUTES.items() if gets_in(client, url_of(route, **guessed))}
    assert let_in == {name for name, roles in expectations() if role in roles}
