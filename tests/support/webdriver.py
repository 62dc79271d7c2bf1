"""Debian's Firefox and WebKit, which Playwright cannot drive. Both take WebDriver's commands, each in its own way."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from tests.support.ray_cluster import wait_until
from tests.support.servers import unused_port

ENTER, ESCAPE = "\ue006", "\ue00c"

_QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "ui.prefersReducedMotion": 1,
}
# WebDriver's commands by Marionette's names.
_PATHS = {"Navigate": "url", "Refresh": "refresh", "ExecuteScript": "execute/sync", "PerformActions": "actions"}


class Browser:
    def __init__(self, send):
        self.send = send

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return {expression}", args=list(arguments))

    def text(self, selector):
        return self.evaluate("document.querySelector(arguments[0]).innerText", selector)

    def count(self, selector):
        return self.evaluate("document.querySelectorAll(arguments[0]).length", selector)

    def click(self, selector, drop_on=None):
        """With the mouse, which is let go over `drop_on` if that is given."""
        self.evaluate("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
        to = [self._move_to(one) for one in (selector, drop_on) if one]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": [to[0], down, *to[1:], up]}])

    def _move_to(self, selector):
        box = self.evaluate("document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)
        return {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])


@contextmanager
def _listening(command, port, home):
    """A connection to the program. It ends with the namespace, if not before."""
    assert [name for name, state in psutil.net_if_stats().items() if state.isup] == ["lo"], "run this `isolated`"

    def connection():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=60)

    process = subprocess.Popen(command, env={"PATH": os.environ["PATH"], "HOME": str(home)})
    try:
        with wait_until(connection) as connected:
            yield connected
    finally:
        process.kill()


@contextmanager
def firefox(home):
    settings = _QUIET_FIREFOX | {"marionette.port": (port := unused_port())}
    (home / "user.js").write_text("".join(f"user_pref({json.dumps(item)[1:-1]});\n" for item in settings.items()))
    with _listening(["firefox-esr", "--headless", "--marionette", "--offline", "--profile", home], port, home) as line:
        stream = line.makefile("rb")

        def read():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(command, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
            line.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = read()
            assert not error, error
            return result.get("value")

        read()
        send("NewSession")
        yield Browser(send)


@contextmanager
def webkit(home):
    address = f"http://127.0.0.1:{(port := unused_port())}/session"

    def post(path, body):
        try:
            return json.load(build_opener(ProxyHandler({})).open(Request(path, json.dumps(body).encode())))["value"]
        except HTTPError as refusal:
            raise AssertionError(refusal.read()) from None

    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    with _listening(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], port, home):
        session = post(address, {"capabilities": {}})["sessionId"]
        yield Browser(lambda command, **parameters: post(f"{address}/{session}/{_PATHS[command]}", parameters))
