import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import program


class Server:
    """A loopback server. A route holds one answer, or several to give in turn, the last for good.

    An answer is bytes, JSON, or a tuple of status, headers and body.
    """

    def __init__(self, context=None):
        self.routes = {}
        self.requests = []
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.requests.append((self.command, self.path, dict(self.headers)))
                found = server.routes.get(f"{self.command} {self.path}", server.routes.get(self.path))
                answer = found.next() if isinstance(found, InTurn) else found
                if answer is None:
                    answer = (404, {}, b"")
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    if value is not None:
                        self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.handle_error = lambda *_: None
        self.port = self.http.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        if context:
            self.http.socket = context.wrap_socket(self.http.socket, server_side=True)
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()

    def in_turn(self, route, *answers):
        self.routes[route] = InTurn(answers)

    def paths(self):
        return [path for _, path, _ in self.requests]


class InTurn:
    def __init__(self, answers):
        self.answers = list(answers)

    def next(self):
        return self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]


@pytest.fixture
def serve(monkeypatch):
    """Start servers. The first stands in for every service, so that no test can reach a real one."""
    started = []

    def start(context=None):
        started.append(server := Server(context))
        if len(started) == 1:
            for service in ("DOI", "ZENODO", "FIGSHARE", "SWH", "OSF", "DRYAD", "ANONYMOUS"):
                monkeypatch.setenv(f"REPROLENS_{service}_URL", server.url)
        return server

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    yield start
    for server in started:
        server.http.shutdown()
        server.http.server_close()


@pytest.fixture
def git():
    """Run git in a folder, with a fixed author and date and none of the user's settings."""
    executable = program("git")
    environment = {
        "PATH": os.environ["PATH"],
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_COMMITTER_DATE": "2021-03-04T12:00:00Z",
        **{
            f"GIT_{who}_{what}": "a@example.org"
            for who in ("AUTHOR", "COMMITTER")
            for what in ("NAME", "EMAIL")
        },
    }

    def run(folder, *arguments, input=None):
        command = [executable, "-c", "init.defaultBranch=main", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=folder, env=environment, input=input, capture_output=True, check=True
        )
        return done.stdout.decode().strip()

    return run


@pytest.fixture
def repository(artifact, git):
    def make(files):
        folder = artifact(files)
        for arguments in (["init"], ["add", "."], ["commit", "-m", "First"]):
            git(folder, *arguments)
        return folder

    return make
