from django.urls import path

from poker.archive import exports, hand_page, history_page

TABLE = "poker/<uuid:table_id>"

urlpatterns = [
    path("hands", history_page.hands, name="hands"),
    path(f"{TABLE}/hands/<int:number>", hand_page.hand, name="hand"),
    *(
        path(f"{TABLE}/hands/<int:number>.{s}", exports.one_hand, {"suffix": s}, f"hand-{s}")
        for s in exports.ONE_HAND
    ),
    *(
        path(f"hands.{s}", exports.my_hands, {"suffix": s}, f"hands-{s}")
        for s in exports.MANY_HANDS
    ),
]
