"""The site on servers as they come, and what it says where Python cannot start."""

import gzip
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from booktools import ROOT, serve

from ..small_book import build
from .reader import reading

TYPES = Path("/etc/nginx/mime.types")
# Debian's nginx.conf, as far as it bears on a response.
NGINX = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    include {types}; default_type application/octet-stream; sendfile on; gzip on; access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}"""


@pytest.fixture
def nginx(book, tmp_path):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and TYPES.exists()):
        pytest.skip("needs nginx (Debian: apt-get install nginx-light)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(types=TYPES, port=port, root=book))
    address = f"http://127.0.0.1:{port}/html/"
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        while server.poll() is None:
            with suppress(OSError), urlopen(address):
                break
            time.sleep(0.02)
        yield address
        server.terminate()


def test_cells_run_on_nginx_as_it_is_installed(browser, nginx):
    with reading(browser, nginx) as reader:
        expect(reader.run("count", "print(slope + 40)")).to_have_text("42")


class Untyped(serve.Handler):
    extensions_map = serve.Handler.extensions_map | {".wasm": "application/octet-stream"}


@pytest.fixture
def reader(browser, book):
    with serve.in_background(book, Untyped) as root, reading(browser, f"{root}html/") as each:
        yield each


def test_a_failed_start_names_its_cause_and_a_mistyped_wasm_file_is_none(reader, book):
    context = reader.page.context

    def answer(file, **response):
        """Every other file of Python's waits, so that a start fails for one reason, and early."""
        context.unroute_all()
        context.route("**/*.{zip,wasm}*", lambda route: None)
        context.route(f"**/{file}*", lambda r: r.fulfill(**response) if response else r.abort())

    answer("editor.js")
    reader.press("Bearbeiten", reader.cell("count"))
    expect(reader.status).to_contain_text("editor.js kam nicht an")
    context.unroute_all()
    reader.press("Erneut versuchen")
    expect(reader.editor("count")).to_be_visible()

    worker = (book / "html/_static/live/worker.js").read_text("utf-8")
    script = {"content_type": "text/javascript"}
    policy = {"Content-Security-Policy": "script-src 'self'"}
    faults = [
        ("worker.js", {"status": 503}, "worker.js nicht (Fehler 503)"),
        ("worker.js", {"body": worker, "content_type": "text/plain"}, "als „text/plain“"),
        ("worker.js", {"body": f"delete self.WebAssembly;{worker}", **script}, "abgeschaltet"),
        ("worker.js", {"body": worker, "headers": policy, **script}, "Content-Security-Policy"),
        ("pyodide.asm.js", {"status": 404}, "pyodide.asm.js nicht (Fehler 404)"),
        ("numpy.zip", {}, "numpy.zip kam nicht an. Prüfe deine Verbindung"),
        ("numpy.zip", {"body": "<form>", "content_type": "text/html"}, "eine Webseite"),
        ("pyodide.asm.wasm", {"body": "damaged"}, "beschädigt"),
    ]
    for k, (file, response, cause) in enumerate(faults):
        answer(file, **response)
        if "headers" in response:
            context.route("**/*.wasm", lambda route: route.continue_())
        reader.press("Erneut versuchen") if k else reader.start("count")
        expect(reader.status).to_contain_text(cause)
        reader.wait()

    held = []
    context.unroute_all()
    context.route("**/rlmlib.zip*", lambda route: held.append(route))
    reader.press("Erneut versuchen")
    reader.page.wait_for_function("document.querySelector('progress')?.value > 0.9")
    held[0].continue_()
    expect(reader.output("count", "stdout")).to_have_text("1 2")
    expect(reader.status).to_have_text("")


def test_what_cannot_run_says_so_and_where_it_can(reader, book):
    expect(reader.cell("table")).to_contain_text("make lab")
    assert reader.cell("table").get_by_role("button").count() == 0
    reader.page.goto((book / "html" / "index.html").as_uri())
    expect(reader.cell("count")).to_contain_text("make serve")
    assert reader.page.locator(".live-button").count() == 0
    reader.page.locator("figure").evaluate("figure => figure.explorer.wake()")
    expect(reader.page.locator("figure .status")).to_contain_text("make serve")


def test_without_node_the_figures_move_and_the_build_says_what_is_missing(browser, tmp_path):
    log = build(tmp_path, PATH=str(tmp_path))
    assert len([line for line in log.splitlines() if "Node" in line]) == 1
    with browser.new_page() as page:
        page.goto((tmp_path / "html" / "index.html").as_uri())
        page.get_by_role("slider").press("End")
        expect(page.locator(".readout")).to_have_text("Wert 6")
        assert page.locator(".live-bar").count() == 0


def test_the_server_listens_on_loopback_and_names_a_port_that_is_taken(tmp_path):
    with serve.server(tmp_path, 0) as first:
        host, port = first.server_address
        assert host == "127.0.0.1"
        with pytest.raises(SystemExit, match=f"port {port}.*make serve PORT="):
            serve.main(str(port))


def test_licences_ship_and_the_runtime_is_small(book):
    live = book / "html" / "_static" / "live"
    text = (live / "lizenzen.txt").read_text(encoding="utf-8")
    for part in "@codemirror/view", "Mozilla Public License", "PYTHON SOFTWARE", "NumPy Developers":
        assert part in text
    files = [path for path in live.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in files) <= 14e6


def test_the_lock_file_names_no_registry_and_has_every_hash():
    _, *packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"].values()
    assert all("resolved" not in package and "integrity" in package for package in packages)
