"""An SVG badge. Readiness and outcome each get a segment of their own."""

from reprolens.model.report import Report
from reprolens.reports.wording import grade

_LABEL_COLOUR = "#555"
_COLOURS = {"good": "#2e7d32", "fair": "#946200", "poor": "#c62828", None: "#6b6b6b"}
_CHARACTER_WIDTH, _PADDING, _HEIGHT = 6.4, 7, 20


def to_badge(report: Report) -> str:
    segments = _segments("readiness", report.readiness.score)
    if report.outcome:
        segments += _segments("outcome", report.outcome.score)
    elif report.forecast.mode == "unknown" or report.forecast.not_read:
        part = "not" if report.forecast.mode == "unknown" else "partly"
        segments.append((f"code {part} read", _COLOURS[None]))
    boxes, labels, left = [], [], 0
    for label, colour in segments:
        length = round(len(label) * _CHARACTER_WIDTH)
        boxes.append(f'<rect x="{left}" width="{length + 2 * _PADDING}" height="{_HEIGHT}" fill="{colour}"/>')
        labels.append(f'<text x="{left + _PADDING}" y="14" textLength="{length}">{label}</text>')
        left += length + 2 * _PADDING
    title = " ".join(label for label, _ in segments)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left}" height="{_HEIGHT}" role="img" '
        f'aria-label="{title}"><title>{title}</title>'
        f'<clipPath id="round"><rect width="{left}" height="{_HEIGHT}" rx="3"/></clipPath>'
        f'<g clip-path="url(#round)">{"".join(boxes)}</g>'
        f'<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">{"".join(labels)}</g>'
        "</svg>\n"
    )


def _segments(name: str, score: float | None) -> list[tuple[str, str]]:
    if score is None:
        return [(name, _LABEL_COLOUR), ("inconclusive", _COLOURS[None])]
    return [(name, _LABEL_COLOUR), (f"{score:.0f}/100", _COLOURS[grade(score)])]
