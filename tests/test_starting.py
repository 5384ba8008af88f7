"""A start waits for no library that it can do without."""

import subprocess
import sys
from pathlib import Path

import pytest

FIRST_PAGE = """
import pytest, tests.visitor as visitor
visitor.lighten(pytest.MonkeyPatch())
assert visitor.Visitor("replay").has_result()
"""


@pytest.mark.parametrize(("script", "library"), [("import core.cli.serve", "numpy"), (FIRST_PAGE, "pandas")])
def test_it_is_not_loaded(script, library):
    check = f"{script}\nimport sys\nassert {library!r} not in sys.modules"
    subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[1], check=True)
