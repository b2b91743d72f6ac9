"""A fight as it is stored: who is in it, whose turn it is, and what is waiting to be rolled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from rules.character import PlayState
from rules.core.text import Text
from rules.dice.rolls import Check
from rules.edits.uses import Dose
from rules.skills.spells import Casting
from rules.weapons.attacks import Attack
from rules.weapons.damage import Damage

MOST_COMBATANTS = 100

# What a GM can tell an NPC that is played automatically. Empty leaves it to its tactics.
Command = Literal["", "attack", "hold", "flee"]
# What a player can ask to have rolled for them. "health" is the HT and Will rolls.
AutoRoll = Literal["defense", "damage", "health"]


@dataclass(frozen=True)
class Focus:
    """Aim, Evaluate or a Feint: something built up against one foe."""

    foe: str
    # Turns spent, or for a Feint what it takes off the foe's defense.
    amount: int
    weapon: str = ""


@dataclass(frozen=True)
class Stance:
    """A combatant's maneuver, and what it carries into the next turn."""

    maneuver: str = ""
    option: str = ""
    # What a Wait is for, or what is being concentrated on.
    note: str = ""
    # How many turns in a row it has been this maneuver.
    streak: int = 0
    aim: Focus | None = None
    evaluation: Focus | None = None
    feint: Focus | None = None
    # After parrying with an unbalanced weapon during a Feint.
    off_balance: bool = False
    retreated: bool = False
    # The weapon of a reload that takes several turns.
    reloading: str = ""
    # The spell that a Concentrate is for, until it is rolled.
    casting: Casting | None = None


@dataclass(frozen=True)
class Combatant:
    """One participant in a fight: its place in the order, and what the fight tracks of it."""

    key: str
    # The id of its character.
    character: int
    # What the turn order is sorted by, as it was on joining.
    speed: Decimal
    dx: Decimal
    draw: int
    npc: bool = False
    # One of several copies of an NPC has a number, and a state that isn't on the sheet.
    copy: int = 0
    play: PlayState | None = None
    stance: Stance = Stance()
    # How many turns it has begun.
    turns: int = 0
    # By foe: which of those turns was its first in melee with them.
    met: Mapping[str, int] = field(default_factory=dict)
    # The latest choices, to offer again.
    weapon: str = ""
    target: str = ""
    distance: Decimal | None = None
    # For the optional rule: HP lost since its turn began, and this turn's penalty from before.
    hp_lost: int = 0
    shock: int = 0
    # For the optional rule: the `Defense.means` of each defense since its turn began.
    defended: tuple[str, ...] = ()
    # A mook is out of the fight at 0 HP, with no roll.
    mook: bool = False
    # An NPC is played automatically, until a GM takes it over.
    taken_over: bool = False
    command: Command = ""
    # The foe that it was told to attack.
    commanded_target: str = ""
    auto_rolls: tuple[AutoRoll, ...] = ()

    @property
    def is_automatic(self) -> bool:
        return self.npc and not self.taken_over


@dataclass(frozen=True)
class Strike:
    """One attack on one target. It holds all that it needs, whatever happens to the sheet."""

    attacker: str
    target: str
    name: Text
    attack: Attack
    check: Check
    damage: Damage | None = None
    # The key of the weapon's row.
    item: str = ""
    # Empty to roll for it.
    place: str = ""
    distance: Decimal | None = None
    burst_bonus: int = 0
    strong: bool = False
    broken: bool = False
    # For Area: who is within the radius, and whether they may intercept.
    caught: tuple[str, ...] = ()
    deflectable: bool = True
    feint_penalty: int = 0
    thrown: bool = False
    halved: bool = False
    # The GM's permission to Parry or Block it at range, and to retreat lying down.
    any_defense: bool = False
    # What the GM multiplies the injury by.
    multiplier: Decimal = Decimal(1)


StrikeKind = Literal["area", "strike", "defense", "place", "damage"]
HealthKind = Literal["stay_conscious", "survive", "knockdown", "recover"]
WillKind = Literal["keep_aim", "keep_concentration"]
RepeatKind = Literal["resist_effect", "repeat"]
UseKind = Literal["cast", "withstand", "dose"]
StepKind = Literal[StrikeKind, HealthKind, WillKind, RepeatKind, UseKind, "feint", "resist", "burn"]


@dataclass(frozen=True)
class Step:
    """A choice or a roll that the fight is waiting for."""

    kind: StepKind
    actor: str


@dataclass(frozen=True)
class StrikeStep(Step):
    """Any of the steps that one attack goes through."""

    strike: Strike


@dataclass(frozen=True)
class AreaStep(StrikeStep):
    """The GM's ruling on who is caught by an Area attack."""

    kind: Literal["area"]


@dataclass(frozen=True)
class AttackStep(StrikeStep):
    kind: Literal["strike"]


@dataclass(frozen=True)
class DefenseStep(StrikeStep):
    kind: Literal["defense"]
    # The defense that already failed, for All-Out Defense's second.
    tried: str = ""


@dataclass(frozen=True)
class PlaceStep(StrikeStep):
    """The roll on the body table, for where a hit lands."""

    kind: Literal["place"]


@dataclass(frozen=True)
class DamageStep(StrikeStep):
    kind: Literal["damage"]


@dataclass(frozen=True)
class FeintStep(Step):
    kind: Literal["feint"]
    foe: str
    check: Check


@dataclass(frozen=True)
class ResistStep(Step):
    """The roll to see through a Feint."""

    kind: Literal["resist"]
    # The feinter, and the margin that the feint made.
    foe: str
    margin: int = 0


@dataclass(frozen=True)
class BurnStep(Step):
    """The damage roll for a burning place, at the start of its owner's turn."""

    kind: Literal["burn"]
    place: str = ""


@dataclass(frozen=True)
class RepeatStep(Step):
    """The roll against an effect that repeats, or else its injury or healing."""

    kind: RepeatKind
    # Its key among the actor's effects.
    effect: str


@dataclass(frozen=True)
class HealthStep(Step):
    """A roll against HT."""

    kind: HealthKind


@dataclass(frozen=True)
class WillStep(Step):
    """A Will roll to keep an Aim or concentration."""

    kind: WillKind


@dataclass(frozen=True)
class CastStep(Step):
    kind: Literal["cast"]
    casting: Casting


@dataclass(frozen=True)
class WithstandStep(Step):
    """A target's roll to escape an item or a spell."""

    kind: Literal["withstand"]
    giver: str
    dose: Dose


@dataclass(frozen=True)
class DoseStep(Step):
    """The roll for how much an item or a spell heals or injures."""

    kind: Literal["dose"]
    target: str
    dose: Dose


AnyStrikeStep = AreaStep | AttackStep | DefenseStep | PlaceStep | DamageStep
AnyStep = (
    AnyStrikeStep
    | FeintStep
    | ResistStep
    | WithstandStep
    | DoseStep
    | BurnStep
    | RepeatStep
    | HealthStep
    | WillStep
    | CastStep
)


@dataclass(frozen=True)
class Turn:
    """A turn in progress: whose it is, and how far it has got."""

    combatant: str
    # Once the maneuver is declared, the turn lasts only as long as something is left to do.
    declared: bool = False
    # The actions that its maneuver leaves, and those spent.
    actions: int = 0
    spent: int = 0
    held_open: bool = False


@dataclass(frozen=True)
class Fight:
    """The stored state of a fight, without the combatants' sheets."""

    # In turn order.
    combatants: tuple[Combatant, ...] = ()
    # 0 until it begins.
    round: int = 0
    turn: Turn | None = None
    # A Wait that was triggered, and comes before the rest of the turn.
    interruption: Turn | None = None
    steps: tuple[AnyStep, ...] = ()
    # Whether the NPCs take their turns without being asked to.
    keep_playing: bool = False
    # How many NPCs have run away.
    fled: int = 0

    @property
    def acting(self) -> Turn | None:
        """The turn in progress: a triggered Wait, or else the regular turn."""
        return self.interruption or self.turn

    @property
    def awaited(self) -> str:
        """The key of the combatant whose choice or roll is due. Empty for a GM's."""
        if self.steps:
            return "" if self.steps[0].kind == "area" else self.steps[0].actor
        return self.acting.combatant if self.acting else ""
