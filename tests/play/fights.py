"""An encounter, driven through its pages."""

from dataclasses import replace

from charsheet.characters.models import Character
from charsheet.characters.services import roster
from charsheet.characters.store.rows import load_many, save
from charsheet.play.models import Encounter
from charsheet.play.services.open_encounter import open_encounter
from rules.character import Profile
from tests.pages import HTMX, form_values, select, texts


def equip(builder, character):
    """Give a character the build and the state of one from `tests.rules.fights`."""
    before = builder.sheet.character
    save(builder.record, before, replace(before, build=character.build, play=character.play))
    return builder


def npc(table, character, name="Bandit"):
    named = replace(character, profile=Profile(name))
    user = table.gm_member.user
    return roster.create(user=user, character=named, campaign=table.campaign, npc=True)


def send(client, page, selector, **changes):
    """Post a live form. `changes` are named without its prefix."""
    values = form_values(page, selector)
    (prefix,) = (name.removesuffix("sent") for name in values if name.endswith("-sent"))
    pressed = {name: changes.pop(name) for name in ("defense", "preview") if name in changes}
    values |= {prefix + name: value for name, value in changes.items()}
    values = {name: value for name, value in values.items() if value is not None}
    return client.post(
        select(page, selector)[0].attributes["action"], values | pressed, headers=HTMX
    )


class EncounterPage:
    """Those given go in that order. Unless the NPCs are `automatic`, the GM rolls for them."""

    def __init__(self, table, *fighters, copies=1, begin=True, automatic=False):
        self.table, self.gm = table, table.gm
        records = [getattr(each, "record", each) for each in fighters]
        counts = {f"count_{r.pk}": copies if r.npc else "on" for r in records}
        self.gm.post(table.url + "encounters/new/", {"name": "Ambush", **counts})
        self.encounter = Encounter.objects.latest("pk")
        self.url = self.encounter.get_absolute_url()
        ids = [record.pk for record in records]
        for key, each in self.scene.combatants.items():
            speed = 90 - 10 * ids.index(each.character) - each.copy
            self.gm.post(f"{self.url}speed/{key}/", {"speed": speed})
        if not automatic:
            self.switch("take-over/")
        if begin:
            self.press("begin/")

    @property
    def opened(self):
        return open_encounter(self.table.gm_member.user, self.table.campaign.pk, self.encounter.pk)

    @property
    def scene(self):
        return self.opened.scene

    @property
    def state_token(self):
        return self.opened.state_token

    def key(self, name):
        scene = self.scene
        return next(key for key in scene.combatants if scene.name(key) == name)

    def hp(self, name):
        return self.scene.sheets[self.key(name)].attributes["hp"].current.value

    def page(self, client=None):
        return (client or self.gm).get(self.url)

    def press(self, path, client=None):
        return (client or self.gm).post(f"{self.url}{self.state_token}/{path}", headers=HTMX)

    def switch(self, path, on=True, client=None):
        return (client or self.gm).post(self.url + path, {"on": "1" * on}, headers=HTMX)

    def act(self, client=None, **changes):
        return send(client or self.gm, self.page(client), "#act-form", **changes)

    def answer(self, client=None, **changes):
        return send(client or self.gm, self.page(client), "#answer-form", **changes)

    def hit(self, damage, **order):
        """An attack that succeeds, and isn't defended."""
        self.act(dice="10", **order)
        self.answer(defense="")
        return self.answer(dice=str(damage))

    def undo(self, button="#undo"):
        (pressed,) = select(self.page(), button)
        data = {"one_roll": "1"} if "name" in pressed.attributes else {}
        return self.gm.post(pressed.attributes["formaction"], data, headers=HTMX)

    def log(self, client=None):
        return texts(self.page(client), "#log .event")

    def state(self):
        """All that is stored of the fight and of those in it."""
        self.encounter.refresh_from_db()
        return self.encounter.fight, load_many(Character.objects.all())
