"""A round of bandits who play themselves, against a party of big sheets."""

from decimal import Decimal

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.services import bestiary
from charsheet.play.services import encounters, fights
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter
from rules.combat.npcs import control
from rules.combat.state.scene import Scene
from rules.combat.turns import turn_order
from scripts.benchmark.club import Member
from scripts.benchmark.tabs import Tab


class Ambush:
    """A fight that has just begun. The bandits go first, and the party's rolls are made for it."""

    def __init__(self, port: int, gm: Member, bandits: int) -> None:
        self.user = User.objects.get(pk=gm.user)
        campaign = Campaign.objects.get(memberships__user=self.user)
        self.encounter = encounters.create(
            user=self.user,
            pk=campaign.pk,
            name="Ambush",
            counts=dict.fromkeys(campaign.characters.ordinary().values_list("pk", flat=True), 1),
            armed=True,
            creatures=[(bestiary.find(self.user, "medieval-bandit"), bandits)],
        )
        fights.change_order(user=self.user, encounter=self.encounter, change=_begin)
        self.tab = Tab(port, Member(gm.session, self.encounter.get_absolute_url(), gm.user))

    def play_the_npcs(self) -> float:
        """Time the bandits' turns, and then undo them."""
        seconds = self.tab.post(f"{self._open().state_token}/play/")
        played = self._open().scene.fight.combatants
        assert all(each.turns == 1 for each in played if each.npc)
        self.tab.post(f"undo/{self.encounter.moves.latest('pk').pk}/")
        return seconds

    def _open(self) -> OpenEncounter:
        return open_encounter(self.user, self.encounter.campaign_id, self.encounter.pk)


def _begin(scene: Scene) -> Scene:
    for key in [key for key, each in scene.combatants.items() if not each.npc]:
        scene = turn_order.set_speed(scene, key, Decimal(0))
        scene = control.set_auto_rolls(scene, key, control.AUTO_ROLLS)
    return turn_order.begin(scene)
