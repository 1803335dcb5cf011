import subprocess
import sys
from pathlib import Path

import pytest
from samples import corpus


@pytest.fixture
def corpus_folder():
    if not corpus.FOLDER.exists():
        pytest.skip("the corpus is not here; set PUZZLESMITH_CORPUS to its folder")
    return corpus.FOLDER


@pytest.fixture
def run(tmp_path):
    """Run the command in an empty folder. Whatever it is given, it must not end in a traceback."""

    def run(*args, stdin="", env=None):
        command = [sys.executable, "-m", "puzzlesmith.service", *map(str, args)]
        done = subprocess.run(command, cwd=tmp_path, input=stdin, env=env, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def cases():
    """The folder of files that were once misread, or passed when they should not have."""
    return Path(__file__).with_name("cases")
