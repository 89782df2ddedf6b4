import pytest
from django.contrib.auth.models import Permission

from ganbate.accounts.models import User
from tests.support.site import PASSWORD
from tests.support.tables import Member

USERS = "/admin/accounts/user/"


def staff(name, **flags):
    member = Member(name)
    User.objects.filter(pk=member.user.pk).update(**{"is_staff": True} | flags)
    return member


def close(root):
    return root.post("/accounts/data", {"password": PASSWORD})


def step_down(root):
    return root.post(f"{USERS}{root.user.pk}/change/", {"is_staff": "on", "reason": "Tired."})


def leave_the_staff(root):
    return root.post(f"{USERS}{root.user.pk}/change/", {"is_superuser": "on", "reason": "Tired."})


def give_up_the_password(root):
    fields = {"usable_password": "false", "unset-password": "1", "reason": "Tired."}
    return root.post(f"{USERS}{root.user.pk}/password/", fields)


def be_suspended(root):
    clerk = staff(f"clerk{User.objects.count()}")
    clerk.user.user_permissions.add(Permission.objects.get(codename="change_user"))
    fields = {"action": "suspend", "_selected_action": root.user.pk, "reason": "A coup."}
    return clerk.post(USERS, fields, follow=True)


@pytest.mark.parametrize(
    "go", [close, step_down, leave_the_staff, give_up_the_password, be_suspended]
)
def test_a_site_keeps_a_superuser_who_can_sign_in(db, go):
    root = staff("root", is_superuser=True)
    staff("barred", is_superuser=True, is_active=False)
    staff("retired", is_superuser=True, is_staff=False)
    staff("keyless", is_superuser=True, password="!")
    balance = root.balance
    assert "only superuser. Make another" in go(root).text
    assert (root.get(USERS).status_code, root.balance) == (200, balance)
    staff("heir", is_superuser=True)
    go(root)
    root.user.refresh_from_db()
    after = root.user
    assert not all(
        [after.is_superuser, after.is_staff, after.is_active, after.has_usable_password()]
    )
