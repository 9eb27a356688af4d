"""The fast parsers and the arithmetic on versions agree with `packaging` and PyYAML."""

import yaml
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from reprolens.ecosystems.conda.specs import conda_requirement
from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.ecosystems.versions import from_semver, overlap
from reprolens.model.location import Location
from reprolens.readers.structured import load_yaml

AT = Location("requirements.txt")
versions = st.lists(st.integers(0, 3), min_size=2, max_size=3).map(lambda parts: ".".join(map(str, parts)))
clauses = st.tuples(st.sampled_from(["==", "!=", ">=", "<=", "<", ">", "~="]), versions).map("".join)
specifiers = st.lists(clauses | versions.map("=={}.*".format), min_size=1, max_size=3).map(",".join)
names = st.from_regex(r"[A-Za-z][a-z0-9]{0,4}([-_.]{1,2}[A-Z0-9]{1,3})?", fullmatch=True)


@given(names, specifiers | st.just(""))
def test_a_requirement_reads_as_packaging_reads_it(name, specifier):
    ours, theirs = pip_requirement(name + specifier, AT), Requirement(name + specifier)
    assert (ours.name, SpecifierSet(ours.specifier)) == (canonicalize_name(name), theirs.specifier)


@given(specifiers, versions)
def test_a_range_holds_exactly_the_versions_that_the_specifier_allows(specifier, version):
    assert overlap(specifier, f"=={version}") == SpecifierSet(specifier).contains(version)


@given(st.sampled_from(["^", "~", "", ">="]), versions)
def test_a_poetry_constraint_allows_the_version_that_it_names(operator, version):
    assert SpecifierSet(from_semver(operator + version)).contains(version)


@given(st.text("ab1.=<>*,|[]@/:; #-", max_size=20))
def test_any_line_is_a_requirement_or_is_refused(line):
    for found in (pip_requirement(line, AT), conda_requirement(line, AT)):
        assert found is None or found.name or found.url


words = st.text("ab1. :-#", max_size=6)


@given(
    st.recursive(words, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3))
)
def test_yaml_comes_back_as_it_was_written(value):
    assert load_yaml(yaml.safe_dump([value, value])) == [value, value]
