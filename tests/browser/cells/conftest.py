import pytest

from booktools import node, serve

from ..small_book import build
from .reader import reading


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    assert node.install(), node.MISSING
    folder = tmp_path_factory.mktemp("book")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def address(book):
    with serve.in_background(book) as root:
        yield f"{root}html/"


@pytest.fixture
def reader(browser, address):
    with reading(browser, address) as each:
        yield each


@pytest.fixture
def load_work(tmp_path_factory):
    def load(reader, text):
        file = tmp_path_factory.mktemp("work") / "a.json"  # Playwright passes a large buffer slowly
        file.write_bytes(text.encode())
        with reader.page.expect_file_chooser() as chooser:
            reader.press("Datei laden")
        chooser.value.set_files(file)
        return reader.page.get_by_role("dialog").get_by_role("status")

    return load
