import socket
import threading

import pytest
from support import write_files

from reprolens.collection.batch import batch
from reprolens.model.collection import Entry

ARTIFACTS = {
    "good": {
        "README.md": "# Tides\n\n## Usage\n\n    pip install -r requirements.txt\n    python run.py\n",
        "requirements.txt": "numpy==1.26.4\n",
        ".python-version": "3.11\n",
        "run.py": "import numpy\nprint(open('data/a.csv').read())\n",
        "data/a.csv": "a\n1\n",
    },
    "plain": {"run.py": "print(1)\n"},
    "no-data": {"run.py": "open('/home/me/a.csv')\n"},
    "=cmd|é": {"run.py": "open('absent.csv')\nimport nowhere\n"},
    "no-code": {"README.md": "Soon."},
}


@pytest.fixture(scope="session")
def scored(tmp_path_factory):
    """A store of ARTIFACTS and one missing folder, beside them. Copy it before changing it."""
    root = tmp_path_factory.mktemp("collection")
    entries = [Entry(str(write_files(root / name, files)), label=name) for name, files in ARTIFACTS.items()]
    batch([*entries, root / "gone"], root / "store.db", workers=1)
    return root / "store.db"


@pytest.fixture
def many(tmp_path):
    def make(count):
        for number in range(count):
            write_files(tmp_path / "many" / f"a{number:04}", {"run.py": f"print({number})\n"})
        return tmp_path / "many"

    return make


class Tarpit:
    """An archive's URL on loopback that never answers. `on_request` is called for each request."""

    def __init__(self):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.socket.getsockname()[1]}/a.zip"
        self.held = []
        self.on_request = lambda: None
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        try:
            while True:
                self.held.append(self.socket.accept()[0])
                self.on_request()
        except OSError:
            pass


@pytest.fixture
def tarpit(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    yield (pit := Tarpit())
    pit.socket.shutdown(socket.SHUT_RDWR)
    for connection in (pit.socket, *pit.held):
        connection.close()
