from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "poker.chat"

    def ready(self) -> None:
        from poker.chat import dealer
        from poker.templatetags.poker import register

        # The snapshots' templates take their filters from this library.
        register.filter("dealer_log", dealer.latest)
