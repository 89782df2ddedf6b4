from django.urls import path

from ganbate.accounts import self_service, views

urlpatterns = [
    path("signup", views.SignUp.as_view(), name="signup"),
    path("login", views.SignIn.as_view(), name="login"),
    path("logout", views.SignOut.as_view(), name="logout"),
    path("password", views.ChangePassword.as_view(), name="password"),
    path("break", self_service.take_a_break, name="take-a-break"),
    path("data", self_service.your_data, name="your-data"),
    path("data.json", self_service.download, name="download-data"),
]
