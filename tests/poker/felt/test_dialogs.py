from tests.support.tables import Member


def dialog(member, table, seat):
    url = f"{table.get_absolute_url()}/take-seat?seat={seat}"
    return member.get(url, headers={"hx-request": "true"})


def test_a_seat_that_was_taken_meanwhile_is_told_and_another_is_offered(ann, bob, micro):
    assert 'name="seat" value="2"' in dialog(ann, micro, 2).text
    assert "has been taken" not in dialog(ann, micro, 2).text
    bob.do(micro, "sit", seat=2)
    page = dialog(ann, micro, 2).text
    assert "has been taken" in page
    assert "Sit down" in page
    assert 'name="seat"' not in page


def test_a_table_that_filled_meanwhile_is_told_and_leads_to_another(ann, micro):
    for seat in range(micro.seat_count):
        Member(f"player-{'abcdefghk'[seat]}").do(micro, "sit")
    response = dialog(ann, micro, 2)
    assert response.status_code == 200
    assert "Every seat is taken." in response.text
    assert "/poker/play?kind=cash" in response.text
