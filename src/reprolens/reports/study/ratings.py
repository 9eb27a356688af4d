"""The reports of a ratings study, and of a sample of papers to rate."""

from reprolens.model.study import RatingsStudy, Sample, SampleSize
from reprolens.reports.document import Card, Document, Section
from reprolens.reports.study.outline import (
    RATE_HEADINGS,
    RATES,
    Grid,
    against_chance,
    facts_of,
    footer_of,
    headline,
    number,
    p_value,
    rates,
    section,
    span,
)


def document(study: RatingsStudy) -> Document:
    wsm, always = study.rules["wsm"], study.rules["always_ready"]
    interval = wsm.intervals["auc"]
    headlines = [
        headline(
            "WSM AUC",
            number(wsm.auc),
            against_chance(interval) if interval else "",
            "Do reproduced papers score higher?",
        ),
        headline(
            "F1",
            number(wsm.f1),
            f"95% interval {span(wsm.intervals['f1'])}. Calling every paper ready gives {number(always.f1)}.",
            "Does 'ready' find them?",
        ),
        headline(
            "Accuracy",
            number(wsm.accuracy),
            f"95% interval {span(wsm.intervals['accuracy'])}. "
            f"Calling no paper ready gives {number(1 - always.accuracy)}.",
            "How often is the verdict right?",
        ),
    ]
    if study.sample:
        headlines.append(_needed(study.sample, study.rows))
    facts = facts_of(study, "Papers", "Reproduced") | {"Weights": study.scenario or "your own"}
    footer = footer_of(study)
    sections = [_rules(study), _sweep(study), _methods(study)]
    return Document(
        kind="Ratings study",
        title=study.source,
        facts=facts,
        cards=headlines,
        notes=study.notes,
        sections=sections,
        footer=footer,
    )


def _rules(study: RatingsStudy) -> Section:
    rules, wsm = study.rules.values(), study.rules["wsm"]
    return section(
        "rules",
        "Verdicts",
        "The score's verdict beside rules that need no score. p is McNemar's test of whether a rule is right "
        "as often as WSM.",
        [
            Grid(
                "WSM's verdicts",
                ["WSM says", ">Reproduced", ">Not reproduced"],
                [["ready", f"{wsm.tp:,}", f"{wsm.fp:,}"], ["not ready", f"{wsm.fn:,}", f"{wsm.tn:,}"]],
            ),
            Grid(
                "Rules",
                ["Rule", ">TP/FP/FN/TN", *RATE_HEADINGS, ">AUC", ">p"],
                [
                    [
                        one.about,
                        f"{one.tp}/{one.fp}/{one.fn}/{one.tn}",
                        *rates(one),
                        number(one.auc),
                        p_value(one.p_against_wsm),
                    ]
                    for one in rules
                ],
            ),
            Grid(
                "95% intervals",
                ["Rule", *RATE_HEADINGS, ">AUC"],
                [[one.about, *(span(one.intervals[name]) for name in (*RATES, "auc"))] for one in rules],
            ),
        ],
    )


def _sweep(study: RatingsStudy) -> Section:
    best = max(study.sweeps["wsm"], key=lambda cut: cut.f1 or 0)
    grids = [
        Grid(
            name.upper(),
            [f">{name.upper()} above", ">Ready", *RATE_HEADINGS],
            [[number(cut.threshold, 2), f"{cut.tp + cut.fp:,}", *rates(cut)] for cut in cuts],
            detail=name != "wsm",
            bars=[cut.f1 for cut in cuts],
        )
        for name, cuts in study.sweeps.items()
    ]
    intro = (
        f"F1 is highest, at {number(best.f1)}, for WSM above {best.threshold:g}. A threshold chosen on these "
        "papers will do less well on others."
    )
    return section("sweep", "Thresholds", intro, grids)


def _methods(study: RatingsStudy) -> Section:
    rows = [
        [scenario, name, *rates(one.verdicts), number(one.auc), span(one.auc_interval)]
        for scenario, methods in study.scenarios.items()
        for name, one in methods.items()
    ]
    return section(
        "methods",
        "Methods and scenarios",
        f"A paper is ready above {study.threshold:g}; for PROMETHEE, at a net flow above 0; for VIKOR, "
        f"at a Q below {1 - study.threshold:g}.",
        [Grid("Methods", ["Weights", "Method", *RATE_HEADINGS, ">AUC", ">95% interval"], rows)],
    )


def _needed(sample: SampleSize, rated: int | None = None) -> Card:
    note = (
        f"Of {sample.population:,}, for a margin of {100 * sample.margin:g}% at {100 * sample.confidence:g}% "
        f"confidence on a share near {100 * sample.proportion:g}% (Cochran)."
    )
    if rated is not None:
        note += " The study has enough." if rated >= sample.size else f" Rate {sample.size - rated:,} more."
    return headline("Papers to rate", f"{sample.size:,}", note, "How large must the sample be?")


def sample_document(sample: Sample) -> Document:
    drawn = Grid(
        "Papers",
        [">Draw", "Paper"],
        [[f"{at:,}", " ".join(name.split())] for at, name in enumerate(sample.ids, 1)],
    )
    intro = "In the order drawn, so the first few are a random sample too."
    return Document(
        kind="Sample",
        title=sample.source or f"{sample.population:,} papers",
        facts={"Papers": f"{sample.population:,}"} if sample.source else {},
        cards=[_needed(sample)],
        notes=sample.notes,
        sections=[section("papers", "Papers drawn", intro, [drawn])] if sample.ids else [],
        footer=f"reprolens {sample.tool.version}" + (f", seed {sample.seed}" if sample.ids else ""),
    )
