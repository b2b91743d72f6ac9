"""The characters app, which refreshes sheets when a supplement changes."""

from django.apps import AppConfig

from charsheet.supplements.signals import supplement_changed


class CharactersConfig(AppConfig):
    name = "charsheet.characters"

    def ready(self) -> None:
        from charsheet.characters.services.catalogues import refresh_sheets

        supplement_changed.connect(refresh_sheets)
