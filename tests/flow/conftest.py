import textwrap

import pytest

from reprolens.artifact.reader import read_artifact
from reprolens.facts.code import Access, Fault
from reprolens.sources.listing import list_folder


class Followed:
    """What following the plan of an artifact meets."""

    def __init__(self, facts):
        self.traces = facts.traces
        self.events = [event for trace in facts.traces for event in trace.events]
        self.faults = [(e.kind, e.subject) for e in self.events if type(e) is Fault and e.certain]
        self.left = [item.reason for trace in facts.traces for item in trace.left]

    def paths(self, action):
        return [e.path.replace("\0", "?") for e in self.events if type(e) is Access and e.action == action]

    @property
    def opened(self):
        """The tests' scripts show a value by opening a file of that name."""
        return [path for path in self.paths("read") if not path.endswith((".yaml", ".json", ".toml", ".ini"))]


@pytest.fixture
def follow(artifact):
    def follow(command, code="", others=None):
        files = {"README.md": f"## Usage\n\n```sh\n{command}\n```\n", "fit.py": textwrap.dedent(code)}
        files |= {name: textwrap.dedent(text) for name, text in (others or {}).items()}
        facts = read_artifact(list_folder(artifact(files)))
        assert not facts.unread
        followed = Followed(facts)
        assert not any("could not" in reason for reason in followed.left)
        return followed

    return follow
