import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reprolens.reports.charts import Axis, Histogram, Mark, Plot, Row, RowChart, Series
from reprolens.reports.document import Document, Section
from reprolens.reports.numbers import share
from reprolens.reports.render import write

NUMBERS = st.floats(-1e6, 1e6)
ENDS = st.sampled_from([None, 0, 1, 100])


def drawn(chart):
    return write(Document(kind="", title="", sections=[Section("a", "A", [chart])]), "html")


def percentages(attribute, svg):
    return [float(number) for number in re.findall(rf' {attribute}="([^"]+)%"', svg)]


@given(st.lists(NUMBERS, min_size=1, max_size=6), ENDS)
@example([7976.76575935, 7976.76575983], None)
def test_dots_stay_on_the_chart_and_in_order(values, low):
    chart = RowChart("", [Row("", [Mark("dot", value)]) for value in sorted(values)], Axis(low=low))
    places = percentages("cx", drawn(chart))
    assert len(places) == len(values)
    assert places == sorted(places)
    assert 0 <= places[0] <= places[-1] <= 100


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=20).filter(any))
def test_columns_are_in_proportion_to_their_counts(counts):
    heights = percentages("height", drawn(Histogram("", counts, Axis("Score", 0, 100), "Count")))
    assert heights == pytest.approx([count * max(heights) / max(counts) for count in counts], abs=0.02)


def test_a_curve_is_drawn_upwards_from_the_lower_left():
    chart = Plot("", [Series("ROC", [(0, 0), (0.25, 0.75), (1, 1)])], Axis(high=1), Axis(high=1))
    points = re.search(r' points="([^"]+)"', drawn(chart))[1]
    assert [float(number) for number in re.findall(r"[\d.]+", points)] == [0, 100, 25, 25, 100, 0]


@given(st.floats(0, 1))
def test_rounding_never_makes_a_share_none_or_all(value):
    assert (share(value) in ("0%", "100%")) == (value in (0, 1))
