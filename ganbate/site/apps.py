from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "ganbate.site"
    # Its tables, permissions and admin's addresses are named after this.
    label = "venue"
    # English only: it is for staff.
    verbose_name = "The site"
