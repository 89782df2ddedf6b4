from poker.models import Table
from poker.tables.catalogue import cash, open_missing_tables, open_table


def test_omaha_opens_once_even_where_staff_have_used_its_name(db):
    open_table(name="Omaha", **cash(1, 2))
    for _ in range(2):
        open_missing_tables()
    assert [table.name for table in Table.objects.filter(variant="omaha")] == ["Pot-Limit Omaha"]
