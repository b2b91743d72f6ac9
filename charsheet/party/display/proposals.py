"""A proposal as its GM sees it: before and after, its cost, and what would refuse it."""

from typing import NamedTuple

from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.display.proposals import cost_text, summarize
from charsheet.characters.models import Proposal
from charsheet.party.display.audit import ReviewLine, review_lines
from charsheet.party.display.house_rules_text import house_rules_text
from charsheet.party.services import proposals
from rules.core.refusals import Refusal
from rules.sheet import Sheet
from rules.sheet.differences import MONEY, differences
from rules.sheet.house_rules import house_rules


class ProposalCard(NamedTuple):
    proposal: Proposal
    lines: list[ReviewLine]
    cost: str
    refusal: Refusal | None


def proposal_cards(user: User, waiting: list[Proposal]) -> list[ProposalCard]:
    sheets = store.load_sheets(list({each.character for each in waiting}))
    return [_card(user, each, sheets[each.character_id]) for each in waiting]


def _card(user: User, proposal: Proposal, sheet: Sheet) -> ProposalCard:
    after, refusal = proposals.try_out(user, proposal, sheet)
    listed = [each for each in differences(sheet, after) if each.key != MONEY]
    lines = review_lines(listed, sheet.character.build, after, user.units, with_facts=True)
    if sheet.character.build.ruleset != after.character.build.ruleset:
        old, new = (house_rules_text(house_rules(each)) for each in (sheet, after))
        lines += [ReviewLine("", each, []) for each in new if each not in old]
    cost = cost_text(sheet, after) if listed else ""
    return ProposalCard(proposal, lines or [ReviewLine("", summarize(proposal), [])], cost, refusal)
