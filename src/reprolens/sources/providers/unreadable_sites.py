"""Sites that give their files out only in a browser, or that hold no artifacts."""

import re

from reprolens import knowledge
from reprolens.errors import ReprolensError
from reprolens.sources.remote.link import Link


def match(link: Link) -> None:
    for site, entry in knowledge.read("unreadable-sites").items():
        if any(map(link.is_at, entry["hosts"].split())) and re.match(entry.get("paths", ""), link.path):
            raise ReprolensError(f"reprolens cannot read {site}. {entry['remedy']}")
