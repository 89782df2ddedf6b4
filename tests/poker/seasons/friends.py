"""A group whose nights are recorded, and a browser's way with its forms."""

from html.parser import HTMLParser
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.tables import Member

JSON = {"accept": "application/json"}


def table(**nets):
    """Everyone bought in for 100."""
    rows = (f"{name},100,{100 + net}" for name, net in nets.items())
    return "\n".join(["Player,Buy-in,Cash-out", *rows])


def poker_now(began, *sittings):
    """Each sitting is a nickname, a player's id, a buy-in and a stack."""
    header = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"
    rows = (f'"{n}",{who},{began},,{paid},,{left},{left - paid}' for n, who, paid, left in sittings)
    return "\n".join([header, *rows])


class Friends:
    """ann owns the group, and bob is a member."""

    def __init__(self, ann=None):
        self.ann, self.bob = ann or Member("ann"), Member("bob")
        group = self.ann.post("/groups", {"name": "Friday"}, headers=JSON).json()
        self.id, self.link, self.path = group["id"], group["link"], f"/groups/{group['id']}"
        self.bob.post(self.link, headers=JSON)

    def send(self, route, by=None, **fields):
        return (by or self.ann).post(f"{self.path}/{route}", fields, headers=JSON)

    def do(self, route, **fields):
        response = self.send(route, **fields)
        assert response.status_code == 200, response.content
        return response.json()

    def refusal(self, route, **fields):
        response = self.send(route, **fields)
        return response.status_code, response.json().get("error")

    def record(self, date="2025-01-10", **nets):
        """Returns the night's route."""
        before = set(self.nights())
        self.do("record", text=table(**nets), date=date)
        [night] = set(self.nights()) - before
        return f"nights/{night}"

    def correct(self, night, **nets):
        outs = [100 + net for net in nets.values()]
        self.do(f"{night}/correct", name=list(nets), buy_in=[100] * len(nets), cash_out=outs)

    def read(self, route=""):
        return self.bob.read(f"{self.path}/{route}".rstrip("/")).json()

    def nights(self):
        return {night["id"]: night["startsAt"][:10] for night in self.read()["nights"]}

    def members(self):
        return [member["name"] for member in self.read()["members"]]

    def column(self, name, season=""):
        return {row["name"]: row[name] for row in self.read(f"standings?season={season}")["rows"]}

    def owed(self):
        return {(t["from"], t["to"]): t["amount"] / 100 for t in self.read("owed")["transfers"]}

    def page(self, route, action=None):
        path = f"{self.path}/{route}".rstrip("/")
        return Page(self.ann, self.ann.get(path), path, action)

    def upload(self, **files):
        sent = [SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in files.items()]
        path = f"{self.path}/record"
        return Page(self.ann, self.ann.post(path, {"files": sent}), path)


class Page(HTMLParser):
    """The form whose action ends in `action`, or with none the one that goes back to `path`."""

    def __init__(self, client, response, path, action=None):
        super().__init__()
        self.client, self.path, self.action = client, path, action
        self.status, self.text = response.status_code, response.text
        self.fields, self.buttons, self._is_in, self._open = [], [], False, None
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        if tag == "form":
            to = has.get("action")
            self._is_in = bool(to and to.endswith(self.action)) if self.action else to is None
            self.path = to if self._is_in and to else self.path
        elif not self._is_in:
            return
        elif tag == "button":
            self.buttons.append((has.get("name"), has.get("value")))
        elif tag == "option" and self._open:
            if self._open[1] is None or "selected" in has:
                self._open[1] = has["value"]
        elif tag in ("select", "textarea"):
            self.fields.append(field := [has.get("name"), None])
            self._open = field
        elif tag == "input" and (has.get("type") != "checkbox" or "checked" in has):
            self.fields.append([has["name"], has.get("value", "")])

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self._open[1] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._open = None if tag in ("select", "textarea") else self._open
        self._is_in &= tag != "form"

    def values(self, name):
        return [value for each, value in self.fields if each == name]

    def fill(self, name, *values):
        for field, value in zip((f for f in self.fields if f[0] == name), values, strict=False):
            field[1] = value
        return self

    def press(self, **button):
        assert not button or next(iter(button.items())) in self.buttons
        body = urlencode([*map(tuple, self.fields), *button.items()])
        response = self.client.post(self.path, body, "application/x-www-form-urlencoded")
        return Page(self.client, response, self.path)
