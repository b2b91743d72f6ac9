"""The characters and creatures that a user can choose as a weapon's wielder or target."""

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services import bestiary
from rules.sheet import Sheet


class Fighters:
    def __init__(self, user: User) -> None:
        visible = store.records(access.characters_to_view(user))
        self.characters = visible.ordinary().filter(archived=False).by_name()
        self.creatures = bestiary.all_creatures(user)

    def sheet(self, id: str) -> Sheet | None:
        if record := next((each for each in self.characters if str(each.pk) == id), None):
            return store.load_sheets([record])[record.pk]
        return next(iter(bestiary.sheets_of([x for x in self.creatures if x.id == id])), None)
