"""The play app, which strikes an action out of the log when it is undone."""

from django.apps import AppConfig

from charsheet.characters.signals import action_undone


class PlayConfig(AppConfig):
    name = "charsheet.play"

    def ready(self) -> None:
        from charsheet.play.services.log import strike_out

        action_undone.connect(strike_out)
