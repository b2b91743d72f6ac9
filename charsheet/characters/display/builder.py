"""Rendering a sheet as the builder's cards, skipping those that the page already shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from charsheet.access import Rights
from charsheet.characters.display import cards
from charsheet.characters.display.cards import Card
from charsheet.characters.display.layout import Layout
from charsheet.characters.display.review_status import review_state
from charsheet.characters.display.rows import RowMarkup, rows_with_problems
from charsheet.characters.models import Character
from charsheet.characters.services.catalogues import Copies
from rules.sheet import Sheet
from rules.sheet.skill_lines import SkillLine


@dataclass(frozen=True)
class CardRenderer:
    """The renderer of a character's cards. It holds only what an edit doesn't change."""

    # The id of the reader.
    user: int
    record: Character
    rights: Rights
    markup: RowMarkup
    unsaved: Mapping[str, str] = field(default_factory=dict)

    def renderers(self, sheet: Sheet, on_page: Sheet | None) -> dict[str, Callable[[], SafeString]]:
        """Return a function that renders each card, by the card's class name in lower case.

        A card that is the same on `on_page`, the sheet that the browser shows, is a placeholder.
        A template's context lives on until Python next collects, so it must not hold the HTML.
        """
        shown, markup = [], self.markup
        if on_page:
            earlier = replace(markup, troubled=rows_with_problems(on_page))
            shown = self._cards(on_page, earlier)
            if markup.opened:
                # The page may not have their controls yet.
                shown = [card for card in shown if not isinstance(card, cards.Equipment)]
            markup = replace(markup, on_page=on_page if earlier == markup else None)
        return {
            type(card).__name__.lower(): partial(
                _placeholder if card in shown else self._html, card
            )
            for card in self._cards(sheet, markup)
        }

    def _cards(self, sheet: Sheet, markup: RowMarkup) -> list[Card]:
        character, layout, rights = sheet.character, Layout(sheet), self.rights
        profile, play, health = character.profile, character.play, layout.health
        page = markup.home, markup.notices
        costs = {name: total.value for name, total in sheet.points.categories.items()}
        items = list(sheet.items.values())
        skills, spells, groups = _split_skill_lines(sheet)
        listed: list[Card] = [
            self._heading(sheet),
            cards.Purse(*page, sheet.points, layout.spending, rights.editable),
            cards.Attributes(*page, markup, layout.attributes, costs["attributes"], sheet.physique),
            cards.Story(*page, profile.description, profile.notes, self.unsaved),
            cards.Skills(*page, markup, skills, groups, costs["skills"]),
            cards.Attacks(
                *page,
                markup,
                layout.attacks,
                layout.unarmed,
                layout.defenses,
                sheet.physique.dodge.value,
            ),
            cards.Protection(*page, layout.body),
            cards.Traits(*page, markup, sheet.traits, sheet.situations),
            cards.Equipment(
                *page,
                markup,
                items,
                sheet.physique,
                play.money,
                sheet.total_value,
                play.money - sheet.spendable_money,
                f"{self._campaign[1]}stash/" if self._campaign and rights.is_player_or_gm else "",
            ),
        ]
        if character.in_play or play.damage or health.states:
            listed.append(cards.Condition(*page, layout.pools, health.states, rights.editable))
        if spells or (rights.editable and not character.in_play):
            listed.append(cards.Spells(*page, markup, spells, groups, costs.get("spells", 0)))
        if rights.is_player_or_gm and (character.in_play or character.wishes):
            listed.append(cards.Wishes(*page, sheet if character.wishes else None))
        if sheet.problems:
            listed.append(cards.Problems(*page, sheet.problems))
        return listed

    def _heading(self, sheet: Sheet) -> cards.Heading:
        record, character = self.record, sheet.character
        return cards.Heading(
            home=self.markup.home,
            notices=self.markup.notices,
            pk=record.pk,
            name=character.profile.name,
            portrait=character.profile.portrait,
            npc=record.npc,
            kind=record.kind,
            in_play=character.in_play,
            archived=record.archived,
            campaign=self._campaign,
            review=review_state(record, sheet) if self.rights.is_player_or_gm else "",
            rights=self.rights,
            copies=Copies.on(self.user, record, character),
        )

    @cached_property
    def _campaign(self) -> tuple[str, str] | None:
        """The campaign's name and URL, if the character is in one."""
        campaign = self.record.campaign
        return (campaign.name, campaign.get_absolute_url()) if campaign else None

    def _html(self, card: Card) -> SafeString:
        context = {"card": card, "csrf_token": self.markup.csrf_token}
        return render_to_string(f"characters/sheet/{card.template}", context)


def _split_skill_lines(sheet: Sheet) -> tuple[list[SkillLine], list[SkillLine], list[SkillLine]]:
    """Split the skill lines into skills, spells and groups.

    They are left unsorted: a card sorts its lines only if it is drawn.
    """
    skills, spells, groups = (list[SkillLine]() for _ in range(3))
    lists = {"skill": skills, "technique": skills, "spell": spells, "ritual": spells}
    for line in sheet.skills.values():
        lists.get(line.row.entry.kind, groups).append(line)
    return skills, spells, groups


def _placeholder(card: Card) -> SafeString:
    """Return an empty element that tells the page to keep its copy of the card."""
    return format_html('<{0} id="{1}" data-unchanged></{0}>', *card.element)
