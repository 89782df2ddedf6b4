"""The system's Firefox and WebKit, which Playwright cannot drive, through the W3C's protocols.

Debian has no geckodriver, so Firefox is spoken to in WebDriver BiDi, which it has built in.
WebKit has only the classic WebDriver, and needs a display.
"""

import json
import os
import re
import signal
import subprocess
import urllib.request
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from tests.support.services import eventually, free_port, program

# With no names to look up, Firefox can reach nothing but the site.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "fission.autostart": False,
}
# Where the pointer would hit the element, once it is there and takes presses.
AIM = """(() => {
  const element = document.querySelector(%s);
  if (!element || element.ariaDisabled === "true") return null;
  element.scrollIntoView({ block: "nearest" });
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
})()"""


class Browser:
    """Each kind has `goto`, `run`, `perform` and `capture`."""

    def evaluate(self, expression):
        return json.loads(self.run(f"JSON.stringify(({expression}) ?? null)"))

    def text(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)})?.textContent") or ""

    def click(self, selector):
        point = eventually(lambda: self.evaluate(AIM % json.dumps(selector)), selector)
        press = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", **point}, *press]
        self.perform([{"type": "pointer", "id": "mouse", "actions": moves}])

    def type(self, text):
        strokes = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": strokes}])

    def screenshot(self, path):
        path.write_bytes(b64decode(self.capture()))


class Firefox(Browser):
    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **parameters):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv(90))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def run(self, expression):
        target = {"context": self.tab}
        done = self.ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert done["type"] == "success", done
        return done["result"]["value"]

    def perform(self, actions):
        self.ask("input.performActions", context=self.tab, actions=actions)

    def capture(self):
        return self.ask("browsingContext.captureScreenshot", context=self.tab)["data"]


class WebKit(Browser):
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        eventually(self.is_listening, "WebKit's driver")
        direct = {"alwaysMatch": {"proxy": {"proxyType": "direct"}}}
        self.url += f"session/{self.ask('session', capabilities=direct)['sessionId']}/"
        self.ask("window/rect", width=1280, height=800)

    def is_listening(self):
        with suppress(OSError):
            return self.ask("status")

    def ask(self, path, **parameters):
        body = json.dumps(parameters).encode() if parameters else None
        with self.opener.open(self.url + path, body, timeout=90) as response:
            return json.load(response)["value"]

    def goto(self, url):
        self.ask("url", url=url)

    def run(self, expression):
        return self.ask("execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self.ask("actions", actions=actions)

    def capture(self):
        return self.ask("screenshot")


@contextmanager
def firefox(folder):
    path = program("firefox-esr", "Firefox ESR")
    lines = [f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_SETTINGS.items()]
    (folder / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--profile", folder, "--remote-debugging-port=0"]
    with _running(command, folder / "firefox.log") as log:
        address = eventually(lambda: re.search(r"(ws://\S+)\n", log.read_text()), "Firefox", 90)[1]
        with connect(f"{address}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(folder):
    driver, screen = program("WebKitWebDriver", "WebKit's driver"), program("Xvfb", "Xvfb")
    with ExitStack() as cleanup:
        command = [screen, "-displayfd", "1", "-screen", "0", "1280x800x24"]
        log = cleanup.enter_context(_running(command, folder / "screen.log"))
        display = eventually(lambda: re.search(r"(?m)^(\d+)\n", log.read_text()), "a display")[1]
        port = free_port()
        # There is no graphics card, and imitating one is slow.
        settings = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        cleanup.enter_context(_running([driver, f"--port={port}"], folder / "webkit.log", settings))
        yield WebKit(port)


@contextmanager
def _running(command, log, settings=None):
    """In a process group of its own, so that its children end with it."""
    environment = os.environ | {"HOME": str(log.parent)} | (settings or {})
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield log
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)
