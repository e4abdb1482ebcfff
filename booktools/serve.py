"""Serve the site, or another folder, to this computer alone, as a plain static server would."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from . import SITE


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they may be wrong, and modules insist on them.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a reader left the page while it was loading
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def server(folder: Path, port: int, handler: type[Handler] = Handler) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=folder))


@contextlib.contextmanager
def in_background(folder: Path, handler: type[Handler] = Handler) -> Iterator[str]:
    """Serve `folder` on a free port, and give its address."""
    with server(folder, 0, handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}/"
        finally:
            running.shutdown()


def main(port: str = "8000", folder: str | Path = SITE) -> None:
    # No other port is tried: the browser keeps a reader's edits by address.
    try:
        running = server(Path(folder), int(port))
    except (OSError, OverflowError, ValueError) as error:
        advice = "Choose another: make serve PORT=8001"
        raise SystemExit(f"Cannot serve on port {port}: {error}. {advice}") from None
    print(f"Open http://127.0.0.1:{running.server_port}/ (Ctrl+C ends this)", flush=True)
    with running, contextlib.suppress(KeyboardInterrupt):
        running.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
