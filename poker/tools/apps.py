from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ToolsConfig(AppConfig):
    name = "poker.tools"

    def ready(self) -> None:
        from poker.tools.preflop.notebooks import follow_into_account

        user_logged_in.connect(follow_into_account)
