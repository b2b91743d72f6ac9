"""GCS templates of our own."""

import json

from tests.formats.gcs import gear, modifier, row, skill


def picker(letter, name, kind, number, *options, compare="is"):
    rule = {"type": kind, "qualifier": {"compare": compare, "qualifier": number}}
    return row(letter, name, template_picker=rule, children=list(options))


def trait(name, points=0, **fields):
    return row("t", name, base_points=points, **fields)


def template_file(**lists):
    return json.dumps({"version": 5, "id": row("B", "")["id"], **lists}).encode()


STRONGER = {"type": "attribute_bonus", "attribute": "st", "amount": 1, "per_level": True}
ADVANTAGES = picker(
    "T",
    "Advantages",
    "points",
    30,
    trait("Luck", 15),
    trait("Fit", 5),
    trait("Strong", levels=1, points_per_level=10, features=[STRONGER]),
    trait("Status", modifiers=[modifier("5", disabled=True), modifier("10", disabled=True)]),
)
FLAWS = picker(
    "T", "Flaws", "points", -10, trait("Vow", -5), trait("Fear of @Thing@", -10), compare="at_most"
)
BLADES = picker("S", "Blades", "count", 1, skill("Sword", points=4), skill("Knife", points=2))
WEAPONS = picker("S", "Weapons", "count", 1, BLADES, skill("Bow", points=8))
WARDEN = template_file(
    traits=[row("T", "Warden", children=[trait("Grit", 10), ADVANTAGES, FLAWS])],
    skills=[skill("Tracking", "per/a", points=2), WEAPONS],
    equipment=[gear("Lantern", equipped=False, base_weight="2 lb")],
    notes=[row("n", "", markdown="Sworn to the road.")],
)


def folk(name):
    nature = [trait("Hardy", 25), trait("Stubborn", -15)]
    return template_file(
        traits=[row("T", name, container_type="ancestry", children=nature)],
        skills=[skill("Tracking", "per/a", points=2)],
    )
