from booktools import collect_garbage_rarely


def pytest_configure():
    collect_garbage_rarely()
