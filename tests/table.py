"""A campaign with a GM and a player, each in a browser of their own."""

from django.test import Client

from tests.factories import CampaignFactory, CharacterFactory, MembershipFactory
from tests.pages import Builder, form_values


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


class Table:
    def __init__(self):
        self.campaign = CampaignFactory()
        self.url = self.campaign.get_absolute_url()
        self.gm_member = MembershipFactory(campaign=self.campaign, is_gm=True)
        self.gm = logged_in(self.gm_member.user)
        self.player = self.seat()
        # The player's character, as the GM opens it.
        self.as_gm = Builder(self.gm, self.player.record)

    def seat(self, name="Bruna"):
        user = MembershipFactory(campaign=self.campaign).user
        return Builder(
            logged_in(user), CharacterFactory(owner=user, campaign=self.campaign, name=name)
        )

    def send(self, path, **changes):
        return self.gm.post(self.url + path, form_values(self.gm.get(self.url + path)) | changes)

    def keep_accounts(self, money=100):
        self.send("settings/", keeps_accounts="on", starting_money=money)

    def approve_of(self, builder):
        url = builder.url + "review/"
        assert self.gm.post(url, form_values(self.gm.get(url)) | {"approve": ""}).status_code == 302

    def review(self):
        return self.gm.get(self.player.url + "review/")

    def decide(self, page=None, **pressed):
        values = form_values(page or self.review())
        return self.gm.post(self.player.url + "review/", values | pressed)

    def approve(self):
        assert self.decide(approve="").status_code == 302
