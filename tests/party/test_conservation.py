"""No sequence of actions makes or loses a coin or an item that is not accounted for.

The books here are kept apart from the product's, from these list prices and a sale at a half.
"""

import random
from collections import Counter
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.characters import store
from charsheet.characters.models import Action
from tests.pages import form_values

PRICES = {"dagger": 20, "arrows": 1, "day-s-rations": 2, "backpack": 20}
FIRST_QUANTITY = {"arrows": 20}
COINS = "coins"


def goods(sheet):
    """What counts in the campaign: not what is outside it, or still waits for its review."""
    counted = Counter({COINS: sheet.character.play.money - sheet.character.ledger.held_money})
    for line in sheet.items.values():
        around, count = line, line.count
        while around := sheet.items.get(around.row.parent):
            count *= around.count
        counted[line.item.id] += count
    return counted


def difference(after, before):
    return {
        name: after[name] - before[name]
        for name in {*after, *before}
        if after[name] != before[name]
    }


def price_of(counts):
    return sum(PRICES[name] * count for name, count in counts.items() if name != COINS)


class Evening:
    """Each move returns what it may do to the total, if it isn't refused."""

    def __init__(self, table, seed):
        self.table, self.dice = table, random.Random(seed)
        self.players = [table.player, table.seat("Kit"), table.seat("Ona")]
        table.keep_accounts(150)
        self.files, self.done = {}, {}
        for player in self.players:
            player.add("items", "dagger")
            table.approve_of(player)
            self.files[player.url] = player.get("export.json").getvalue()

    def sheets(self):
        records = list(self.table.campaign.characters.all())
        return {each.pk: (each, store.load_sheets([each])[each.pk]) for each in records}

    def total(self):
        total = Counter()
        for _, sheet in self.sheets().values():
            total.update(goods(sheet))
        return total

    def some(self, sheet):
        """A row, how many of it, and all that those come to."""
        line = self.dice.choice(list(sheet.items.values()))
        count = self.dice.choice([1, 2, line.count, line.count + 1])
        inside = Counter({line.item.id: count})
        for other in sheet.items.values():
            if other.row.parent == line.key:
                inside[other.item.id] += other.count * count
        return line.key, count, inside

    def buy(self, player):
        name = self.dice.choice(list(PRICES))
        player.pick("items", name)
        bought = {name: FIRST_QUANTITY.get(name, 1)}
        return {**bought, COINS: -price_of(bought)}

    def buy_more(self, player):
        line = self.dice.choice(list(player.sheet.items.values()))
        times = player.sheet.items[line.row.parent].count if line.row.parent else 1
        player.post(f"items/{line.key}/level/", value=line.count + 2)
        return {line.item.id: 2 * times, COINS: -2 * times * PRICES[line.item.id]}

    def pack(self, player):
        lines = list(player.sheet.items.values())
        loose = [x.key for x in lines if not x.item.container] or [""]
        bags = [x.key for x in lines if x.item.container and x.count] or [""]
        player.post(
            f"items/{self.dice.choice(loose) or 'none'}/pack/", container=self.dice.choice(bags)
        )
        return {}

    def sell(self, player):
        key, count, sold = self.some(player.sheet)
        player.post(f"items/{key}/sell/", count=count)
        return {**{name: -n for name, n in sold.items()}, COINS: Decimal(price_of(sold)) / 2}

    def use(self, player):
        line = self.dice.choice(list(player.sheet.items.values()))
        player.post(f"items/{line.key}/use/")
        return {line.item.id: -1}

    def give(self, player):
        key, count, _ = self.some(player.sheet)
        player.post(f"items/{key}/give/", count=count, to=self.taker())
        return {}

    def give_money(self, player):
        player.post("give/", count=self.dice.choice([1, 7, 30, 500]), to=self.taker())
        return {}

    def taker(self):
        return self.dice.choice(["stash", "stash", *(each.record.pk for each in self.players)])

    def claim(self, player):
        stash = next((sheet for each, sheet in self.sheets().values() if each.kind), None)
        key, count, _ = self.some(stash) if stash and stash.items else ("", 9, None)
        url = f"{self.table.url}stash/{f'items/{key}' if key else 'money'}/take/"
        player.client.post(url, {"character": player.record.pk, "count": count})
        return {}

    def split(self, player):
        player.client.post(self.table.url + "stash/money/split/")
        return {}

    def undo(self, player):
        latest = player.record.changes.order_by("-pk").values_list("action", flat=True)[:5]
        action = self.dice.choice([each for each in latest if each in self.done] or [0])
        self.dice.choice([player.client, self.table.gm]).post(f"{player.url}history/{action}/undo/")
        return {name: -amount for name, amount in self.done.get(action, {}).items()}

    def restore(self, player):
        version = self.dice.choice(list(player.record.versions.all()))
        player.post(f"versions/{version.pk}/restore/")
        return {}

    def upload(self, player):
        """What the file has more of is bought, and what it has less of is thrown away."""
        before, old = goods(player.sheet), self.files[player.url]
        self.files[player.url] = player.get("export.json").getvalue()
        url = player.post("upload/", file=SimpleUploadedFile("old.json", old)).url
        player.client.post(url, form_values(player.client.get(url), "main form"))
        for proposal in player.record.proposals.all():
            self.table.gm.post(player.url + "proposals/", {"accept": proposal.pk})
            proposal.delete()
        items = difference(goods(player.sheet), before)
        items.pop(COINS, None)
        return {**items, COINS: -price_of({name: n for name, n in items.items() if n > 0})}

    def leave_and_rejoin(self, player):
        """Whatever it types outside comes back held."""
        player.client.post(f"{self.table.url}characters/{player.record.pk}/withdraw/")
        player.post("money/", value=player.sheet.character.play.money + self.dice.choice([0, 900]))
        player.client.post(self.table.url + "characters/add/", {"character": player.record.pk})
        return {}

    def play(self, moves):
        needing_gear = [self.buy_more, self.pack, self.sell, self.use, self.give, self.give]
        others = [self.buy, self.buy, self.give_money, self.claim, self.claim, self.split]
        others += [
            self.undo,
            self.undo,
            self.undo,
            self.restore,
            self.upload,
            self.leave_and_rejoin,
        ]
        made = Counter()
        for _ in range(moves):
            player = self.dice.choice(self.players)
            move = self.dice.choice(others + needing_gear * bool(player.sheet.items))
            before, latest = self.total(), Action.objects.latest("pk")
            expected = {name: amount for name, amount in move(player).items() if amount}
            action = Action.objects.latest("pk")
            assert difference(self.total(), before) == (expected if action != latest else {}), move
            assert all(sheet.spendable_money >= 0 for _, sheet in self.sheets().values())
            if action != latest:
                self.done[action.pk] = expected
                made[move.__name__] += 1
        return made


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(each, marks=pytest.mark.thorough) for each in range(1, 8))]
)
@pytest.mark.slow
def test_nothing_is_made_or_lost(table, seed):
    made = Evening(table, seed).play(120)
    assert len(made) >= 10, "Too few kinds of move went through to show anything."
