"""Find a browser for the tests and the PDF. Run as a program, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Playwright, sync_playwright

ADVICE = (
    "Chromium is needed and was not found. Install it (Debian: apt-get install chromium; "
    "macOS: brew install --cask google-chrome), or set CHROMIUM to the path of Chromium or Chrome."
)
# The shell has no window of its own to draw, which saves a second of processor time a page.
ON_PATH = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
WINDOWS_FOLDERS = "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"
WINDOWS_BROWSERS = "Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"


def find(playwright: Playwright) -> str | None:
    if named := os.environ.get("CHROMIUM"):
        if path := shutil.which(named):
            return path
        raise SystemExit(f"CHROMIUM is set to {named!r}, which is not a program.")
    folders = [os.environ[name] for name in WINDOWS_FOLDERS if name in os.environ]
    windows = [os.path.join(folder, file) for file in WINDOWS_BROWSERS for folder in folders]
    names = *ON_PATH, MAC_CHROME, *windows, playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find(playwright)
        if path is None:
            raise SystemExit(ADVICE)
        yield playwright.chromium.launch(executable_path=path, args=flags)


if __name__ == "__main__":
    with sync_playwright() as started:
        missing = find(started) is None
    if missing and subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        raise SystemExit(ADVICE)
