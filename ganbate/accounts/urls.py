from django.urls import path

from ganbate.accounts import views

urlpatterns = [
    path("signup", views.SignUp.as_view(), name="signup"),
    path("login", views.SignIn.as_view(), name="login"),
    path("logout", views.SignOut.as_view(), name="logout"),
    path("password", views.ChangePassword.as_view(), name="password"),
]
