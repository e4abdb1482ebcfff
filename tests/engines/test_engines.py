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


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_slider_moves_and_an_edited_cell_runs(engine, tmp_path):
    with serve.in_background(SITE) as site, engine(tmp_path) as (visit, evaluate, act):

        def click(selector):
            found = f"document.querySelector({selector!r})"
            until(lambda: evaluate(f"Boolean({found})"))
            evaluate(f"{found}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
            box = evaluate(f"{found}.getBoundingClientRect().toJSON()")
            x, y = (round(box[a] + box[b] / 2) for a, b in (("x", "width"), ("y", "height")))
            steps = [{"type": "pointerMove", "x": x, "y": y}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            act({"type": "pointer", "id": "mouse", "actions": steps})

        def press(*chords):
            steps = [
                {"type": kind, "value": key}
                for chord in chords
                for kind, keys in (("keyDown", chord), ("keyUp", reversed(chord)))
                for key in keys
            ]
            act({"type": "key", "id": "keys", "actions": steps})

        visit(f"{site}chapters/00_einleitung.html")
        until(lambda: evaluate("document.querySelector('mjx-container') && document.fonts.status"))
        picture = "[...document.querySelectorAll('.explorer img')].map((each) => each.src)"
        before = evaluate(picture)
        click(".explorer input")
        press(END)
        until(lambda: evaluate(picture) != before)

        last = ".bd-article > section > section > .cell:has(> .cell_input):has(.stream)"
        evaluate(f"document.querySelector({last!r}).id = 'tried'")
        click("#tried .cell_input pre")
        click("#tried .cm-content")
        press(CONTROL + "a", *"1 / 8", SHIFT + ENTER)
        output = "document.querySelector('#tried .cell_output').textContent.trim()"
        until(lambda: evaluate(output) == "0.125")
