from django.urls import path

from ganbate.account_pages import recovery, self_service, views
from ganbate.accounts.access import signed_in

urlpatterns = [
    path("signup", views.SignUp.as_view(), name="signup"),
    path("login", views.SignIn.as_view(), name="login"),
    path("logout", views.SignOut.as_view(), name="logout"),
    path("password", signed_in(views.ChangePassword.as_view()), name="password"),
    path("email", recovery.email, name="email"),
    path("email/<token>", recovery.confirm, name="email-confirm"),
    path("reset", recovery.Reset.as_view(), name="reset"),
    path("reset/<uidb64>/<token>", recovery.ResetConfirm.as_view(), name="reset-confirm"),
    path("break", self_service.take_a_break, name="take-a-break"),
    path("data", self_service.your_data, name="your-data"),
    path("data.json", self_service.download, name="download-data"),
]
