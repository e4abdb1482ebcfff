"""`make engines`: a chapter runs in Safari's engine and in Firefox, as Debian ships them.

Playwright drives only its own builds of these, so each is spoken to in its WebDriver protocol.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from urllib.request import Request, urlopen

import pytest
from websocket import create_connection

from booktools import SITE, serve

CONTROL, SHIFT, ENTER, END = "\ue009", "\ue008", "\ue007", "\ue010"
# Or Firefox would ask its maker's servers for settings.
NO_OTHER_HOSTS = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


def until(attempt, seconds=180):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            if result := attempt():
                return result
        time.sleep(0.2)
    pytest.fail("it never happened")


@contextmanager
def listening(*command):
    for program in {command[0], command[-2]} & {"xvfb-run", "WebKitWebDriver", "firefox-esr"}:
        assert shutil.which(program), "apt-get install firefox-esr webkit2gtk-driver xvfb xauth"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*command[:-1], f"{command[-1]}={port}"], process_group=0) as process:
        try:
            until(lambda: socket.create_connection(("127.0.0.1", port)).close() or True)
            yield f"127.0.0.1:{port}"
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(_):
    with listening("xvfb-run", "-a", "WebKitWebDriver", "--port") as host:

        def post(path, **body):
            with urlopen(Request(f"http://{host}/{path}", json.dumps(body).encode())) as answer:
                return json.load(answer)["value"]

        session = f"session/{post('session', capabilities={})['sessionId']}"
        yield (
            lambda url: post(f"{session}/url", url=url),
            lambda code: post(f"{session}/execute/sync", script=f"return {code}", args=[]),
            lambda source: post(f"{session}/actions", actions=[source]),
        )


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(NO_OTHER_HOSTS)
    command = "firefox-esr", "--headless", "--profile", str(profile), "--remote-debugging-port"
    with (
        listening(*command) as host,
        closing(create_connection(f"ws://{host}/session", suppress_origin=True)) as line,
    ):
        ids = count()

        def call(method, **params):
            line.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            answer = json.loads(line.recv())
            assert answer["type"] == "success", answer
            return answer["result"]

        def evaluate(code):
            found = call(
                "script.evaluate",
                expression=f"JSON.stringify([{code}])",
                target={"context": tab},
                awaitPromise=False,
            )
            return json.loads(found["result"]["value"])[0]

        call("session.new", capabilities={})
        tab = call("browsingContext.create", type="tab")["context"]
        yield (
            lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"),
            evaluate,
            lambda source: call("input.performActions", context=tab, actions=[source]),
        )


class Hands:
    """Real clicks and keys."""

    def __init__(self, evaluate, act):
        self.evaluate = evaluate
        self.act = act

    def click(self, selector):
        found = f"document.querySelector({selector!r})"
        until(lambda: self.evaluate(f"Boolean({found})"))
        self.evaluate(f"{found}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        box = self.evaluate(f"{found}.getBoundingClientRect().toJSON()")
        x = round(box["x"] + box["width"] / 2)
        y = round(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "mouse", "actions": steps})

    def press(self, *chords):
        steps = []
        for chord in chords:
            steps += [{"type": "keyDown", "value": key} for key in chord]
            steps += [{"type": "keyUp", "value": key} for key in reversed(chord)]
        self.act({"type": "key", "id": "keys", "actions": steps})


def test_a_page_behind_the_back_button_shows_the_answer_given_since(tmp_path):
    field = "#aufgabe-3-1 input"
    typed = f"document.querySelector({field!r}).value"
    with serve.in_background(SITE) as site, firefox(tmp_path) as (visit, evaluate, act):
        hands = Hands(evaluate, act)

        def read(page):
            """Firefox keeps no page for the Back button that is left while it still loads."""
            visit(f"{site}chapters/{page}.html")
            typeset = "Promise.resolve(window.MathJax?.startup.promise)"
            evaluate(f"{typeset}.then(() => document.fonts.ready).then(() => window.read = true)")
            until(lambda: evaluate("window.read"))

        read("03_stabilitaet")
        evaluate("window.firstVisit = true")
        read("literatur")
        read("03_stabilitaet")
        hands.click(field)
        hands.press(*"0,04")
        assert evaluate(typed) == "0,04"
        evaluate("history.back()")
        until(lambda: "literatur" in evaluate("location.pathname"))
        evaluate("history.back()")
        until(lambda: evaluate("window.firstVisit"), 30)  # the same page, and no fresh load of it
        hands.click(field)
        hands.press(END, "1")
        assert evaluate(typed) == "0,041"


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_slider_moves_and_an_edited_cell_runs(engine, tmp_path):
    with serve.in_background(SITE) as site, engine(tmp_path) as (visit, evaluate, act):
        hands = Hands(evaluate, act)
        visit(f"{site}chapters/00_einleitung.html")
        until(lambda: evaluate("document.querySelector('mjx-container') && document.fonts.status"))
        picture = "[...document.querySelectorAll('.explorer img')].map((each) => each.src)"
        before = evaluate(picture)
        hands.click(".explorer input")
        hands.press(END)
        until(lambda: evaluate(picture) != before)

        last = ".bd-article > section > section > .cell:has(> .cell_input):has(.stream)"
        evaluate(f"document.querySelector({last!r}).id = 'tried'")
        hands.click("#tried .cell_input pre")
        hands.click("#tried .cm-content")
        hands.press(CONTROL + "a", *"1 / 8", SHIFT + ENTER)
        output = "document.querySelector('#tried .cell_output').textContent.trim()"
        until(lambda: evaluate(output) == "0.125")
