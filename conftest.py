import numpy as np
import pytest
from hypothesis import settings

import rlmlib
from booktools.translation.words import compile_words

compile_words()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def names_for_docstring_examples(doctest_namespace):
    doctest_namespace.update(np=np, rlm=rlmlib)
