import pytest
from django.contrib.auth.models import Permission

from tests.support.tables import Member


@pytest.fixture
def director(db):
    member = Member("dora")
    member.user.is_staff = True
    member.user.save()
    member.user.user_permissions.set(Permission.objects.filter(codename__endswith="_tournament"))
    return member
