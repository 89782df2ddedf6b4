"""Play over HTTP, for the making of a sample and for going on from it."""

from tests.support.services import eventually


def to_act(table, players, hand):
    """Whose turn it is in this hand, and what they see. None once the hand has settled."""

    def look():
        state = players[0].state(table)
        player = next((each for each in players if each.name == _name_to_act(state)), None)
        if player and player is not players[0]:
            state = player.state(table)
        if state["lastResult"] and state["lastResult"]["nonce"] >= hand:
            return [None]
        return [(player, state)] if state["you"] and state["you"]["legal"] else None

    return eventually(look, f"a turn in hand {hand}")[0]


def _name_to_act(state):
    return None if state["toAct"] is None else state["seats"][state["toAct"]]["name"]


def call(state):
    return {"action": "call" if state["you"]["legal"]["call"] else "check"}


def fold(state):
    return {"action": "fold" if state["you"]["legal"]["call"] else "check"}


def least_raise(state):
    return _raise_to(state, state["you"]["legal"]["minRaiseTo"])


def all_in(state):
    most = state["you"]["legal"]["maxRaiseTo"]
    return _raise_to(state, most) if most else call(state)


def all_but_a_blind(state):
    return _raise_to(state, state["you"]["legal"]["maxRaiseTo"] - state["bigBlind"])


def _raise_to(state, amount):
    typed = amount if state["kind"] == "tournament" else f"{amount // 100}.{amount % 100:02}"
    return {"action": "raise", "amount": typed}


def move(table, players, hand, choose):
    """False if the hand is over."""
    if turn := to_act(table, players, hand):
        player, state = turn
        player.do(table, "act", turn=state["turn"], **choose(state))
    return bool(turn)


def finish(table, players, hand, choose):
    while move(table, players, hand, choose):
        pass


def finish_sit_and_go(table, players):
    while (state := players[0].state(table))["status"] == "running":
        finish(table, players, state["handNumber"], all_in)


def finish_tournament(event, players):
    """Everyone goes all in, at whichever table they have been moved to."""
    by_name = {player.name: player for player in players}

    def shove():
        standings = players[0].get(event)[1]
        seated = {each["table"]: each["name"] for each in standings["players"] if each["table"]}
        for table_id, witness in seated.items():
            state = by_name[witness].state(table := f"/poker/{table_id}")
            while player := by_name.get(_name_to_act(state)):
                state = player.state(table)
                if not (state["you"] and state["you"]["legal"]):
                    break
                state = player.do(table, "act", turn=state["turn"], **all_in(state))
        return standings["status"] == "finished" and standings

    return eventually(shove, "a winner", 300)


def dump_chips(table, giver, taker):
    """The giver puts in nearly everything and folds, which the scan always flags."""
    both = [giver, taker]
    hand = giver.state(table)["handNumber"] + 1
    for player in both:
        player.do(table, "sit", buy_in=40 * giver.state(table)["bigBlind"] // 100)
    if to_act(table, both, hand)[0] is taker:
        move(table, both, hand, call)
    for player in both:
        player.do(table, "leave-next", on=1)
    for choose in (all_but_a_blind, all_in, fold):
        move(table, both, hand, choose)
    giver.wait_for(table, lambda state: not any(state["seats"]), "both to leave")
