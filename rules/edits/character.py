"""Changes to the character as a whole: its profile, its ledger, and whether it is in play."""

from dataclasses import replace
from decimal import Decimal
from typing import Any, cast

from rules.campaign import approval, money
from rules.character import Award, Build, Character, Ledger, with_build
from rules.character.effects import CONDITIONS
from rules.character.terms import CampaignRules
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text, fingerprint
from rules.edits.effects import with_conditions_only, with_effects
from rules.edits.rows import next_position
from rules.sheet import Sheet


def set_profile(sheet: Sheet, **profile: str) -> Character:
    return replace(sheet.character, profile=replace(sheet.character.profile, **profile))


def set_prose(sheet: Sheet, seen: str, **prose: str) -> Character:
    """Set profile texts, refusing to overwrite words that the writer hasn't seen.

    `seen` is the fingerprint of the text that the writer began from.
    """
    for name, words in prose.items():
        current = getattr(sheet.character.profile, name)
        if seen and seen != fingerprint(current) and words != current:
            raise Refusal("edited_elsewhere")
    return set_profile(sheet, **prose)


def set_rules(sheet: Sheet, **changes: Any) -> Character:
    """Change fields of the ruleset. What was bought of a removed attribute goes with it."""
    build = sheet.character.build
    ruleset = replace(build.ruleset, **changes)
    gone = sheet.attributes.keys() - {each.id for each in ruleset.definitions}
    bought = {id: amount for id, amount in build.adjustments.items() if id not in gone}
    return replace(sheet.character, build=replace(build, ruleset=ruleset, adjustments=bought))


def check_not_needed(before: Sheet, after: Sheet) -> None:
    """Refuse the removal of an attribute that a formula or a skill is based on."""
    needs = [each.arguments for each in after.all_problems if each.code == "unknown_attribute"]
    for id, line in before.attributes.items():
        if names := [cast(Text, each["name"]) for each in needs if each["attribute"] == id]:
            by = Text.joined(", ", list(dict.fromkeys(names)))
            raise Refusal("attribute_needed", name=line.name, by=by)


def set_starting_points(sheet: Sheet, value: int) -> Character:
    return replace(sheet.character, ledger=replace(sheet.character.ledger, starting_points=value))


def award(
    sheet: Sheet, key: str, points: int, reason: str, coins: Decimal = money.NOTHING
) -> Character:
    """Give points, recorded in the ledger under `key`, and money."""
    character = money.plus_money(sheet.character, coins)
    if coins and not points:
        return character
    ledger = character.ledger
    awards = {
        **ledger.awards,
        key: Award(points, reason, next_position(ledger.awards), sheet.terms.campaign),
    }
    return replace(character, ledger=replace(ledger, awards=awards))


def set_in_play(sheet: Sheet, in_play: bool) -> Character:
    return replace(sheet.character, in_play=in_play)


def set_waivers(sheet: Sheet, ids: list[str], waived: bool) -> Character:
    """Waive the problems with those ids at their present size, or withdraw their waivers."""
    waivers = {id: size for id, size in sheet.character.waivers.items() if id not in ids}
    for problem in sheet.all_problems:
        if waived and problem.id in ids:
            waivers[problem.id] = Decimal(min(problem.size, limits.MEASURE))
    return replace(sheet.character, waivers=waivers)


def join_campaign(sheet: Sheet, in_play: bool, left: approval.Departure | None) -> Character:
    """Bring a character under the sheet's campaign, without another GM's waivers.

    Of its effects it brings only its conditions. Any others are those that it left here with.
    """
    character = with_conditions_only(with_campaign_rules(sheet.character, sheet.terms.rules))
    had = left.character.play.effects if left else {}
    kept = {key: each for key, each in had.items() if key not in CONDITIONS}
    character = with_effects(character, {**kept, **character.play.effects})
    return approval.reconcile_on_join(sheet, replace(character, in_play=in_play, waivers={}), left)


def with_campaign_rules(character: Character, rules: CampaignRules) -> Character:
    """Give a character a campaign's attributes and body, unless it has its own."""
    own = character.build.ruleset
    ruleset = replace(
        own, attributes=own.attributes or rules.attributes, body=own.body or rules.body
    )
    return replace(character, build=replace(character.build, ruleset=ruleset))


def leave_campaign(sheet: Sheet) -> Character:
    """Take a character out of its campaign, keeping the points that it was built on."""
    character = replace(set_starting_points(sheet, sheet.terms.rules.starting_points), waivers={})
    return approval.forget_origins(character)


def as_standalone(sheet: Sheet) -> Character:
    """Return the character with its campaign's budget as its own, and no approvals."""
    ledger, campaign = sheet.character.ledger, sheet.terms.campaign
    if campaign is not None:
        awards = {key: award for key, award in ledger.awards.items() if award.campaign == campaign}
        ledger = Ledger(sheet.terms.rules.starting_points, awards)
    return approval.forget_origins(replace(sheet.character, ledger=ledger))


def detach_copy(character: Character) -> Character:
    """Strip a copy of its waivers, its approvals and its awards' ties to campaigns.

    If it carried a GM's authority, copying would be a way to mint points.
    """
    ledger = character.ledger
    awards = {key: replace(award, campaign=None) for key, award in ledger.awards.items()}
    return approval.forget_origins(
        replace(character, ledger=replace(ledger, awards=awards), waivers={})
    )


def restore(sheet: Sheet, build: Build) -> Character:
    """Go back to an earlier build.

    Where accounts are kept the gear stays, since it has been paid for, sold or given away since.
    """
    own = sheet.character
    return with_build(
        own, replace(build, items=own.build.items) if sheet.terms.keeps_accounts else build
    )


def follow_starting_money(sheet: Sheet, was: Decimal | None) -> Character:
    """Adjust the money after the campaign's starting money changed from `was`.

    A character in play has spent it, and is left alone.
    """
    character, starting = sheet.character, sheet.terms.rules.starting_money
    if character.in_play or starting is None:
        return character
    return (
        money.set_starting_money(character, starting)
        if was is None
        else money.plus_money(character, starting - was)
    )
