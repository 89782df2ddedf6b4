from importlib import import_module

from django.apps import AppConfig


class GanbateConfig(AppConfig):
    name = "ganbate"

    def ready(self) -> None:
        import_module("ganbate.celery")
        import_module("ganbate.checks")
