from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class AccountsConfig(AppConfig):
    name = "ganbate.accounts"

    def ready(self) -> None:
        from ganbate.accounts.sockets import on_sign_out

        # A signal, because admin has a sign-out of its own.
        user_logged_out.connect(on_sign_out)
