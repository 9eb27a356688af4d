"""The report of a corpus study."""

from reprolens.model.study import Association, CorpusStudy, ForecastStudy, MetricStudy
from reprolens.reports.document import Card, Document, Section
from reprolens.reports.study.outline import (
    RATE_HEADINGS,
    Grid,
    against_chance,
    facts_of,
    footer_of,
    headline,
    number,
    p_value,
    rates,
    section,
    signed,
    span,
)

_METRICS_SHOWN = 8
_OUTCOME_BASIS = {
    "measured": "ROS and RCS are as the runs measured them.",
    "labels": "ROS is partial: its probes are read off the mode, so it differs by mode by construction.",
    None: "",
}


def document(study: CorpusStudy) -> Document:
    sections = [_modes(study), _categories(study), _metrics(study), _sensitivity(study), _grid(study)]
    if study.forecast:
        sections.insert(0, _forecast(study.forecast))
    footer = footer_of(study)
    facts = facts_of(study, "Artifacts", "Succeeded")
    if study.stated_rrs_difference is not None:
        facts["Gap to the table's own RRS"] = f"at most {study.stated_rrs_difference:.2f}"
    return Document(
        kind="Corpus study",
        title=study.source,
        facts=facts,
        cards=_headlines(study),
        notes=study.notes,
        sections=sections,
        footer=footer,
    )


def _headlines(study: CorpusStudy) -> list[Card]:
    unclamped = study.unclamped
    found = [
        headline(
            "RRS AUC",
            number(study.auc),
            against_chance(study.auc_interval),
            "Does readiness foretell success?",
        ),
        headline(
            "Unclamped RRS AUC",
            number(unclamped.auc),
            f"95% interval {span(unclamped.auc_interval)}. The clamp ties {study.at_zero:,} at 0.",
            "And before it is held to 0?",
        ),
    ]
    if forecast := study.forecast:
        note = against_chance(forecast.auc_interval)
        found.append(headline("Forecast AUC", number(forecast.auc), note, "Does risk foretell failure?"))
    taus = [one.min_kendall_tau for one in study.categories.values() if one.min_kendall_tau is not None]
    if taus:
        note = "When any one weight is scaled by 0.5 to 1.5."
        found.append(
            headline("Least Kendall tau", number(min(taus)), note, "Does the ranking survive other weights?")
        )
    return found


def _modes(study: CorpusStudy) -> Section:
    rows = [
        [
            name,
            f"{mode.count:,}",
            *(number(category.means[name], 1) for category in study.categories.values()),
            *(number(score, 1) for score in (mode.rrs, mode.ros, mode.rcs)),
        ]
        for name, mode in study.modes.items()
    ]
    header = ["Outcome", *(f">{name}" for name in ("Artifacts", *study.categories, "RRS", "ROS", "RCS"))]
    intro = f"Mean scores by how the artifacts ended. {_OUTCOME_BASIS[study.outcome_basis]}"
    grid = Grid("Mean scores", header, rows, bars=[mode.rrs for mode in study.modes.values()])
    return section("modes", "Failure modes", intro.strip(), [grid])


def _tests(one: Association) -> list[str]:
    across_modes = [number(one.kruskal_h, 2), p_value(one.kruskal_p), number(one.epsilon_squared)]
    return [*across_modes, signed(one.r), p_value(one.r_p), signed(one.cohens_d, 2), number(one.auc)]


def _categories(study: CorpusStudy) -> Section:
    named: dict[str, Association] = {f"{key} {one.name}": one for key, one in study.categories.items()}
    failures = [name for name in study.modes if name != "success"]
    return section(
        "categories",
        "Categories",
        "Kruskal-Wallis H and its effect size ε² ask whether a score differs between the modes. "
        "Point-biserial r, Cohen's d and AUC ask whether it is higher for a success.",
        [
            Grid(
                "Tests",
                ["Score", ">H", ">p", ">ε²", ">r", ">p", ">d", ">AUC"],
                [[name, *_tests(one)] for name, one in (named | {"RRS": study.rrs}).items()],
            ),
            Grid(
                "Cohen's d of success against each mode",
                ["Mode", *(f">{letter}" for letter in study.categories)],
                [
                    [name, *(signed(one.cohens_d_by_mode[name], 2) for one in study.categories.values())]
                    for name in failures
                ],
                detail=True,
            ),
        ],
    )


def strongest_first(study: CorpusStudy) -> list[tuple[str, MetricStudy]]:
    return sorted(study.metrics.items(), key=lambda item: 1 if item[1].r is None else -abs(item[1].r))


def _metrics(study: CorpusStudy) -> Section:
    ordered = strongest_first(study)
    parts = {"Strongest": ordered[:_METRICS_SHOWN], "The other metrics": ordered[_METRICS_SHOWN:]}
    grids = [
        Grid(
            caption,
            ["Metric", "In", ">r", ">p", ">q", ">AUC"],
            [
                [name, one.category, signed(one.r), p_value(one.r_p), p_value(one.r_q), number(one.auc)]
                for name, one in part
            ],
            detail=caption != "Strongest",
            bars=[one.r for _, one in part if caption == "Strongest"],
        )
        for caption, part in parts.items()
        if part
    ]
    intro = "Point-biserial r with success. q is p corrected for testing every metric (Benjamini-Hochberg)."
    return section("metrics", "Metrics", intro, grids)


def _sensitivity(study: CorpusStudy) -> Section:
    sweep = study.gate_sweep
    rows = [
        [
            f"{letter} {one.name}",
            number(one.weight, 2),
            number(one.min_kendall_tau),
            number(one.auc_without),
            signed(None if one.auc_without is None else one.auc_without - study.auc),
        ]
        for letter, one in study.categories.items()
    ]
    return section(
        "sensitivity",
        "Weights and gates",
        "Each weight is scaled by 0.5 to 1.5 with the rest rescaled, then left out with its penalty. "
        f"As the gates are swept from {sweep.aucs[0][0]:g} to {sweep.aucs[-1][0]:g}, "
        f"AUC moves by {number(sweep.auc_range)}.",
        [
            Grid(
                "Weights", ["Category", ">Weight", ">Least Kendall tau", ">AUC without it", ">Change"], rows
            ),
            Grid(
                "Gate sweep",
                [">Gate", ">AUC"],
                [[f"{tau:g}", number(auc)] for tau, auc in sweep.aucs],
                detail=True,
            ),
        ],
    )


def _grid(study: CorpusStudy) -> Section:
    grid = study.weight_grid
    sampled = f", on a sample of {grid.rows:,} rows" if grid.rows < study.rows else ""
    best = ", ".join(f"{letter} {weight:.2f}" for letter, weight in grid.best_weights.items())
    figures = {
        "Worst": grid.least_auc,
        "Median": grid.median_auc,
        f"Best: {best}": grid.best_auc,
        "Best, on held-out rows": grid.held_out_auc,
        "The rubric's": study.auc,
    }
    return section(
        "grid",
        "Weight grid",
        f"All {grid.weightings:,} weightings in steps of {grid.step:g}{sampled}. "
        "The best of so many flatters itself: go by the held-out figure.",
        [Grid("Weightings", ["Weighting", ">AUC"], [[name, number(auc)] for name, auc in figures.items()])],
    )


def _forecast(forecast: ForecastStudy) -> Section:
    forecasts = list(next(iter(forecast.confusion.values())))
    grids = [
        Grid(
            "What happened, by what was forecast",
            ["Happened \\ forecast", *(f">{name}" for name in forecasts)],
            [[name, *(f"{count:,}" for count in row.values())] for name, row in forecast.confusion.items()],
        ),
        Grid(
            "Each forecast",
            ["Forecast", *RATE_HEADINGS],
            [
                [name, *rates(counts)]
                for name, counts in ({"any failure": forecast.fails} | forecast.modes).items()
            ],
        ),
    ]
    intro = f"The forecast for {forecast.rows:,} artifacts against how they ended."
    if forecast.mode_accuracy is not None:
        intro += f" It names the right mode for {forecast.mode_accuracy:.1%}; "
        intro += f"macro F1 is {number(forecast.macro_f1)}."
    return section("forecast", "Forecast", intro, grids)
