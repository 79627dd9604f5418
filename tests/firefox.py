"""The machine's own Firefox, which Playwright cannot drive. This speaks WebDriver BiDi to it."""

import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from browser import STARTED
from websocket import create_connection  # it comes with JupyterLab

OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, file):
        self.send(
            "browsingContext.navigate", context=self.context, url=file.as_uri(), wait="complete"
        )
        self.call(STARTED)

    def type(self, text):
        keys = text.replace("\n", "\ue006")
        actions = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[keyboard])

    def call(self, function, *arguments):
        """What a JavaScript function returns, if that is a string or a number."""
        expression = f"({function})(...{json.dumps(arguments)})"
        target = {"context": self.context}
        result = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert result["type"] == "success", result
        return result["result"].get("value")


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("No Firefox.")
    (profile / "user.js").write_text(OFFLINE)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            url = f"{address[0]}/session"
            with closing(create_connection(url, timeout=120, suppress_origin=True)) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
