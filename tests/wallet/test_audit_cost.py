import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.simulators.sittings import add_sittings
from wallet import audit


@pytest.mark.only_postgresql
def test_the_routine_audit_does_not_walk_the_entries(tables, ann):
    add_sittings(ann.user, 500)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE wallet_entry, wallet_transfer, wallet_account")
        with CaptureQueriesContext(connection) as made:
            assert list(audit.faults(since=timezone.now())) == []
        for query in made.captured_queries:
            cursor.execute(f"EXPLAIN {query['sql']}")
            plan = "\n".join(line for (line,) in cursor)
            assert "wallet_entry_pkey" not in plan
            assert "Seq Scan on wallet_entry" not in plan
