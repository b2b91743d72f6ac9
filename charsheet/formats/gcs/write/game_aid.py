"""What Foundry's GURPS Game Aid needs of a sheet beyond what GCS does."""

from collections.abc import Iterator, Mapping
from decimal import ROUND_FLOOR, Decimal

from charsheet.formats.gcs.read.source import walk
from charsheet.formats.gcs.spellings import NO_WEIGHT, Json
from charsheet.formats.gcs.write.names import compact, figure
from rules.core.units import pounds
from rules.gear import pricing
from rules.sheet import Sheet
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage
from rules.weapons.hits import WOUNDING

# The types that it applies with no multiplier, and words that are near enough to one of them.
_PLAIN_TYPES = ("burn", "cor", "cr", "dmg", "fat", "kb", "pi", "tox")
_NEAREST_TYPES = {
    **dict.fromkeys(("burning", "electric", "energy", "fire", "lightning"), "burn"),
    **dict.fromkeys(("acid", "corrosion", "corrosive"), "cor"),
    **dict.fromkeys(("bludgeoning", "crushing"), "cr"),
    **dict.fromkeys(("piercing", "imp", "pi-", "pi+", "pi++"), "pi"),
    **dict.fromkeys(("poison", "toxic"), "tox"),
    "fatigue": "fat",
}
_LEAST_WEIGHT = Decimal("0.0001")


def damage_type(attack: Attack, damage: Damage | None) -> str:
    """Return a type that Game Aid applies, with the multiplier that the attack has here.

    An imported attack keeps the words that it came with.
    """
    own = attack.damage_type.read("en")
    kind = attack.damage_kind
    if attack.id or not damage or kind in _PLAIN_TYPES or (damage.gurps and kind in WOUNDING):
        return own
    return _NEAREST_TYPES.get(kind, "dmg")


def add_old_keys(sheet: Sheet, rows: Mapping[str, Json]) -> None:
    """Add to the written rows the older keys that Game Aid reads. In GCS the new ones win."""
    for row in rows.values():
        if row.get("container_type") == "ancestry":
            row["container_type"] = "race"
        for modifier, _ in walk(row.get("modifiers")):
            modifier |= compact({"notes": modifier.get("local_notes")})
    for key, weight in _weights(sheet).items():
        row = rows[key]
        row |= compact({"categories": [tag for tag in row.get("tags", ()) if "/" not in tag]})
        if weight or row.get("base_weight"):
            row["weight"] = f"{figure(weight)} lb"
            # Without the new key, GCS would read the old one.
            row["base_weight"] = row.get("base_weight") or NO_WEIGHT


def _weights(sheet: Sheet) -> dict[str, Decimal]:
    """Return pounds for each item, from which Game Aid gets the sheet's level of encumbrance.

    It sums each row's weight times its quantity, and finds no level for a sum that is exactly at
    a limit. So such a load is written a shade lighter.
    """
    weights = dict(_shares_of_load(sheet))
    carried = [line for line in sheet.items.values() if line.at_hand and weights[line.key]]
    load = sum(weights[line.key] * line.count for line in carried)
    if carried and any(load == pounds(step.most) for step in sheet.physique.steps):
        weights[min(carried, key=lambda line: line.count).key] -= _LEAST_WEIGHT
    return weights


def _shares_of_load(sheet: Sheet) -> Iterator[tuple[str, Decimal]]:
    """Yield what one of each item adds to the load, in pounds, apart from its contents.

    A container is charged with what it takes off its contents, and several multiply them.
    """
    times: dict[str, Decimal] = {}
    for key, line in sheet.items.items():
        outer = times.get(line.row.parent, Decimal(1))
        times[key] = outer * line.count
        lightened = sum(part.amount for part in line.weight.parts if part.code == "lightened")
        own = pounds(Decimal(pricing.weight(line.item).total + lightened)) * outer
        yield key, (own / _LEAST_WEIGHT).to_integral_value(ROUND_FLOOR) * _LEAST_WEIGHT
