"""Labels such as 'Figure 3' and 'Table S1', as prose and file names spell them."""

import re

_SUPPLEMENT = r"(?:supp?(?:l(?:ement(?:a(?:ry|l))?)?)?\.?|si|s(?=fig|[ _-]))[ _-]?"
_KIND = rf"(?P<extra>{_SUPPLEMENT})?(?P<kind>fig(?:ure)?|tab(?:le)?|tbl)"
_NUMBER = r"(?:[SA-E][._]?)?\d{1,2}(?!\d)"
_PANELS = r"(?:\s?\(?[a-h](?:\s?[-–,]\s?[a-h])*\b\)?|[a-h]{2,5}\b)?"
_IN_PROSE = re.compile(
    rf"(?<![\w/-]){_KIND}s?\.?[\s~#]{{0,2}}(?P<numbers>{_NUMBER}(?:\.\d(?!\d))?{_PANELS}"
    rf"(?:\s?(?:,|,? and|&|[-–]|to|through)\s?{_NUMBER}{_PANELS}(?!\s?%|\.\d)){{0,20}})"
    r"(?![\w/]|\.[a-z]{1,5}\b)",
    re.IGNORECASE,
)
_IN_NAME = re.compile(
    rf"(?:(?<![A-Za-z])|(?-i:(?<=[a-z])(?=[FT]))){_KIND}s?[ _.-]?"
    r"(?P<numbers>(?:S[_-]?|[A-E])?\d{1,2}(?!\d)(?:[a-h]{0,4}[_-]?(?:and|&|to)[_-]?\d{1,2}(?!\d))*)",
    re.IGNORECASE,
)


def labels_in_prose(text: str) -> list[str]:
    """'Figs. 2b and 4-6' names four figures."""
    return _labels(_IN_PROSE, text)


def labels_in_name(name: str) -> list[str]:
    return _labels(_IN_NAME, name)


def as_label(text: str) -> str | None:
    """The label that `text` is, as a user may type it: 'fig 3', 'Table S1'."""
    found = labels_in_prose(text) if _IN_PROSE.fullmatch(text.strip()) else []
    return found[0] if len(found) == 1 else None


def in_order(label: str) -> tuple[str, str, list[int]]:
    kind, _, number = label.partition(" ")
    return kind, number.strip("0123456789."), [int(part) for part in re.findall(r"\d+", number)]


def _labels(pattern: re.Pattern[str], text: str) -> list[str]:
    labels: list[str] = []
    for found in pattern.finditer(text):
        kind = "Figure" if found["kind"][0] in "Ff" else "Table"
        last = 0
        parts = re.findall(
            r"([-–]|to|through)?[\s_]?((?<![a-z\d])[SA-E]|)[._-]?(\d+)(\.\d)?", found["numbers"], re.I
        )
        for is_range, series, digits, section in parts:
            prefix = series.upper() or ("S" if found["extra"] else "")
            first = last + 1 if is_range and last else int(digits)
            last = int(digits)
            labels += [f"{kind} {prefix}{number}{section}" for number in range(first, last + 1) if number]
    return list(dict.fromkeys(labels))
