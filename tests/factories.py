import factory
from factory.django import DjangoModelFactory, Password

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign, Membership
from charsheet.characters.models import Character
from charsheet.supplements.models import Supplement

PASSWORD = "three dice under"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("player{}".format)
    password = Password(PASSWORD)


class CharacterFactory(DjangoModelFactory):
    class Meta:
        model = Character

    owner = factory.SubFactory(UserFactory)
    name = "Bruna"


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    name = "The Salt Road"

    @factory.post_generation
    def allow_bundled(self, create, extracted):
        self.supplements.set(Supplement.objects.filter(owner=None))


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
