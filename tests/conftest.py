"""Outside programs that some tests need. Without one they skip, except in CI, where a skip is a failure."""

import gc
import os
import shutil
from pathlib import Path

import pytest


def pytest_collection_finish():
    gc.freeze()  # the libraries and the tests stay to the end, so the collector need not go through them


def _forbid_skip(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI", "").lower() == "true":
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


@pytest.fixture(scope="session")
def weka():
    """The start of a command: `[*weka, "weka.classifiers.trees.J48", "-t", path]`."""
    java, jar = shutil.which("java"), Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
    if not java or not jar.is_file():
        pytest.skip("needs Weka: put java on PATH, and set WEKA_JAR to the path of weka.jar")
    return [java, "-Dfile.encoding=UTF-8", "-cp", str(jar)]


@pytest.fixture(scope="session")
def poppler():
    """`poppler("pdftotext")` is the path of that program."""
    return lambda name: shutil.which(name) or pytest.skip(f"needs Poppler's {name} on PATH")
