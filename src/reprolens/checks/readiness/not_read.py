"""The code that was not read. Nothing may be called clean or foreseen to run on its account."""

from collections import defaultdict
from collections.abc import Sequence

from reprolens.checks.readiness.metric import some
from reprolens.checks.readiness.sources import is_source
from reprolens.facts.artifact import Facts
from reprolens.text import plural

_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar")
_MAX_PHRASES = 10


def has_code(facts: Facts) -> bool:
    return any(script.lines or script.commands for script in facts.scripts if script.language != "other")


def unopened_code(facts: Facts) -> dict[str, str]:
    """The scripts and notebooks that could not be opened, each with the reason."""
    return {item.path: item.reason for item in facts.unread if is_source(item.path)}


def not_read(facts: Facts, first: Sequence[str] = ()) -> tuple[str, ...]:
    """A short phrase for each language and file that was not read. The paths in `first` are named first."""
    by_language = defaultdict(list)
    for path in dict.fromkeys([*filter(facts.other_code.__contains__, first), *facts.other_code]):
        by_language[facts.other_code[path]].append(path)
    if has_code(facts) and set(first).isdisjoint(by_language.get("JavaScript", ())):
        by_language.pop("JavaScript", None)
    phrases = [
        f"{plural(len(paths), 'file')} in {language} ({some(paths, 2)})"
        for language, paths in sorted(by_language.items(), key=lambda item: -len(item[1]))
    ]
    phrases += [f"{path} ({reason})" for path, reason in unopened_code(facts).items()]
    if not has_code(facts):
        archives = [path for path in facts.own if path.lower().endswith(_ARCHIVES)]
        phrases += [f"{path} (an archive that was not opened)" for path in archives]
        phrases = phrases or ["any code, since none was found"]
    if len(phrases) > _MAX_PHRASES:
        phrases[_MAX_PHRASES - 1 :] = [f"{len(phrases) - _MAX_PHRASES + 1:,} more"]
    return tuple(phrases)
