"""The kinds of action. Each says who may do it, how it is paid for, and what refuses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models
from charsheet.characters.services.catalogues import TrustedCatalogues
from rules.campaign import approval, money, proposals, validation
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet
from rules.sheet.differences import Difference

# The heading of the action that made a whole character of a blank sheet.
FROM_ARCHETYPE = Difference("state", "from_archetype")


class Target(NamedTuple):
    """A character that an action is about to change, and its author's rights over it."""

    record: models.Character
    sheet: Sheet
    rights: access.Rights

    @property
    def is_bound(self) -> bool:
        """Whether the author may do only what `rules.campaign.proposals` lists."""
        return proposals.is_bound(self.sheet) and not self.rights.is_gm


@dataclass(frozen=True, kw_only=True)
class ActionKind:
    """By default its player or a GM may do it, it does its own accounts, and `rules` check it."""

    # By character: a line to head its entry in the history. It is only ever shown.
    headings: Mapping[int, Difference] = field(default_factory=dict)
    # Whether a heading alone makes an entry, though the sheet came out as it was.
    is_always_recorded: ClassVar[bool] = False
    # Whether one that needs approval is saved as a proposal. Otherwise it is refused.
    can_be_proposed: ClassVar[bool] = False

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_player_or_gm

    def settle(self, target: Target, edited: Character) -> Character:
        """Return the character with whatever follows from the change, such as its price."""
        return edited

    def needs_approval(self, target: Target, after: Character) -> bool:
        """Return whether a player in play may not do it at once."""
        catalogues = TrustedCatalogues(target.record)
        return proposals.needs_approval(target.sheet.character, after, catalogues)

    def check(self, target: Target, after: Sheet) -> None:
        """Raise a Refusal unless the character may come out so."""
        if target.record.archived:
            raise Refusal("archived")
        if after is not target.sheet:
            validation.check(target.sheet, after, by_gm=target.rights.is_gm)

    def record_fields(self, target: Target) -> dict[str, Any]:
        """Return what it sets on the character's row, beside the sheet."""
        return {}

    def action_fields(self, changes: int) -> dict[str, Any]:
        """Return what the history must know of it, for an undo."""
        return {}


class SheetEdit(ActionKind):
    """A change made on a sheet. Whatever gear it brings in is charged for."""

    can_be_proposed = True

    def settle(self, target: Target, edited: Character) -> Character:
        before, by_gm = target.sheet.character, target.rights.is_gm
        if by_gm:
            edited = approval.release_what_was_taken(before, edited)
        return money.charge_for_gear(target.sheet, approval.keep_origins(before, edited), by_gm)


class Upload(SheetEdit):
    """A file that takes the place of a character's build."""

    def needs_approval(self, target: Target, after: Character) -> bool:
        return True


class SupplementUpdate(ActionKind):
    """New editions from a supplement that is a GM's word. Gear that is owned costs no more."""

    def needs_approval(self, target: Target, after: Character) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Acceptance(SheetEdit):
    """A proposal that a GM accepts. What it gives back can be spent in the same breath."""

    from_elsewhere: bool = False

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_gm

    def settle(self, target: Target, edited: Character) -> Character:
        return edited if self.from_elsewhere else super().settle(target, edited)

    def check(self, target: Target, after: Sheet) -> None:
        super().check(target, proposals.as_accepted(target.sheet, after))


class Award(ActionKind):
    """Points, money or gear from a GM."""

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_gm

    def settle(self, target: Target, edited: Character) -> Character:
        return approval.release_what_was_taken(target.sheet.character, edited)


class Transfer(ActionKind):
    """Gear or money passing between characters, which its author need not be able to edit."""

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_member

    def needs_approval(self, target: Target, after: Character) -> bool:
        # Whoever hands it over had it by right: see `party.services.giving`.
        return False

    def action_fields(self, changes: int) -> dict[str, Any]:
        return {"parties": changes}


class Direction(ActionKind):
    """An effect or the passing of time: a GM's word, or a player's outside a campaign."""

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_player_or_gm and rights.sets_conditions


class Dismissal(ActionKind):
    """The end of an effect on a character that its author need not be able to edit."""

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_member


class Sale(ActionKind):
    """Gear that leaves a sheet, for its price or for nothing."""


class FightMove(SheetEdit):
    """What a move does to the combatants. It is undone from its fight."""

    can_be_proposed = False

    def permits(self, rights: access.Rights) -> bool:
        return rights.is_member

    def action_fields(self, changes: int) -> dict[str, Any]:
        return {"in_fight": True}


class AutomaticMove(FightMove):
    """What a fight does by itself. Its author only made the move before, and chose none of it."""

    def needs_approval(self, target: Target, after: Character) -> bool:
        return False


class Loot(Award):
    """Gear and money passing from the fallen to the stash, as a move in their fight."""

    def action_fields(self, changes: int) -> dict[str, Any]:
        return {"in_fight": True, "parties": changes}


class CampaignChange(ActionKind):
    """What follows from joining, leaving or a campaign's settings.

    It is never refused or undone: whatever is then wrong with a sheet shows as a problem.
    """

    is_always_recorded = True

    def needs_approval(self, target: Target, after: Character) -> bool:
        return False

    def check(self, target: Target, after: Sheet) -> None:
        pass

    def action_fields(self, changes: int) -> dict[str, Any]:
        return {"changes_campaign": True}


@dataclass(frozen=True, kw_only=True)
class Archiving(CampaignChange):
    """Putting a character away, or bringing it back."""

    archived: bool

    def permits(self, rights: access.Rights) -> bool:
        return rights.manages

    def record_fields(self, target: Target) -> dict[str, Any]:
        return {"archived": self.archived}


@dataclass(frozen=True, kw_only=True)
class OwnerChange(CampaignChange):
    owner: User

    def record_fields(self, target: Target) -> dict[str, Any]:
        return {"owner": self.owner}
