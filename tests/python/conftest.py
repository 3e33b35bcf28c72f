import subprocess

import numpy as np
import pytest


def command(*words):
    return subprocess.check_output(["flipopt", *map(str, words)], text=True)


def bits_of(lines):
    return np.array([list(map(int, line)) for line in lines.split()], np.uint8)


@pytest.fixture(autouse=True)
def fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "surface.dem"
    command("generate", "--code=surface", "--size=5", "--error-rate=0.006", "-o", path)
    return path
