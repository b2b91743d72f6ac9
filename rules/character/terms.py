"""A campaign's rules, and the terms that they set for each of its characters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from annotated_types import Ge, Interval

from rules.attributes import Attribute
from rules.attributes.body import Place
from rules.character import USUAL_STARTING_POINTS, Build, Ruleset
from rules.character.bans import NO_BANS, Bans, NamedEntry
from rules.character.wounds import USUAL_TRACK, Track
from rules.core.limits import Modifier, Points, Price, Short
from rules.traits import Trait
from rules.weapons.attacks import Attack
from rules.weapons.unarmed import UNARMED

# The starting money for a setting that suggests none.
USUAL_STARTING_MONEY = 1_000


@dataclass(frozen=True)
class CampaignRules:
    """A campaign's budget, limits and optional rules. A limit of None is no limit."""

    starting_points: Points = USUAL_STARTING_POINTS
    # The most points that disadvantages may give back, and the most quirks.
    disadvantage_limit: Points | None = None
    quirk_limit: Modifier | None = None
    # The highest that a primary attribute, and a skill, may be.
    attribute_cap: Modifier | None = None
    skill_cap: Modifier | None = None
    reach_rule: bool = False
    track: Track = USUAL_TRACK
    unarmed: Annotated[tuple[Attack, ...], Short] | None = None
    # What its characters are built on, where that is not the standard.
    attributes: Annotated[tuple[Attribute, ...], Short] | None = None
    body: Annotated[tuple[Place, ...], Short] | None = None
    # If it is set, the campaign tracks money and charges for gear.
    starting_money: Annotated[Price, Ge(0)] | None = None
    # What gear sells for, as a percentage of its list price.
    sale_percent: Annotated[int, Interval(ge=0, le=100)] = 50
    # See `combat.rolls.optional_rules`.
    range_rule: bool = False
    shock_rule: bool = False
    knockdown_rule: bool = False
    repeated_defense_rule: bool = False
    fright_rule: bool = False
    bans: Bans = NO_BANS
    # The traits and skills that every character must have.
    required: Annotated[tuple[NamedEntry, ...], Short] = ()

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.attributes, self.body)

    @property
    def unarmed_attacks(self) -> tuple[Attack, ...]:
        return UNARMED if self.unarmed is None else self.unarmed

    def for_npcs(self) -> "CampaignRules":
        """Return a copy with no limits, caps, bans or requirements, and no tracking of money."""
        return replace(
            self,
            disadvantage_limit=None,
            quirk_limit=None,
            attribute_cap=None,
            skill_cap=None,
            starting_money=None,
            bans=NO_BANS,
            required=(),
        )


@dataclass(frozen=True)
class Terms:
    """The rules and approvals that one character is held to. The default is no campaign."""

    rules: CampaignRules = CampaignRules()
    # The campaign that sets its budget.
    campaign: int | None = None
    # The ids of the supplements that it may draw on, or None for any.
    supplements: frozenset[str] | None = None
    # What each line cost in the last build that a GM approved, and that build.
    approved_costs: Mapping[str, int] | None = None
    approved: Build | None = None
    # Its ancestries and meta-traits as their catalogues have them, by supplement and entry id.
    originals: Mapping[tuple[str, str], Trait] = field(default_factory=dict)

    @property
    def keeps_accounts(self) -> bool:
        """Whether the campaign tracks money, and so charges for gear."""
        return self.rules.starting_money is not None


NO_CAMPAIGN = Terms()
