import factory
from factory.django import DjangoModelFactory, Password

from charsheet.accounts.models import User
from charsheet.characters.models import Character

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
