"""The lines of formats in which a backslash continues a line."""

from collections.abc import Iterator


def logical_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Lines that are not blank, with their numbers. Those that a backslash continues are joined."""
    held: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], first):
        line = line.rstrip()
        if line.endswith("\\"):
            held.append(line[:-1].strip() if held else line[:-1].rstrip())
        elif held:
            if joined := " ".join([*held, line.lstrip()]).rstrip():
                yield number - len(held), joined
            held = []
        elif line:
            yield number, line
