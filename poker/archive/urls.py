from django.urls import path

from poker.archive import exports, hand_links, hand_page, history_page, recap

TABLE = "poker/<uuid:table_id>"

urlpatterns = [
    path("hands", history_page.hands, name="hands"),
    path(f"{TABLE}/hands/<int:number>", hand_page.hand, name="hand"),
    path(f"{TABLE}/hands/<int:number>/link", hand_links.link_to_hand, name="hand-link"),
    path(
        "groups/<uuid:group_id>/nights/<uuid:night_id>/recap", recap.night_recap, name="night-recap"
    ),
    path("hands/shared", hand_links.own_links, name="hand-links"),
    path("hand/<slug:secret>", hand_links.shared_hand, name="shared-hand"),
    path("hand/<slug:secret>/withdraw", hand_links.withdraw, name="withdraw-hand-link"),
    *(
        path(f"{TABLE}/hands/<int:number>.{s}", exports.one_hand, {"suffix": s}, f"hand-{s}")
        for s in exports.ONE_HAND
    ),
    *(
        path(f"hands.{s}", exports.my_hands, {"suffix": s}, f"hands-{s}")
        for s in exports.MANY_HANDS
    ),
]
