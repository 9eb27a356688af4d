import json

import pytest
from support import cli

import reprolens

PUBLISHED_SHAPE = """
name: geoscience
version: 1.10
description: Données first.
categories:
  E: {name: Env, weight: 0.2, tau: 40, k: 1.5, description: x}
  A: {name: Access, weight: 0.36, tau: 30, k: 1.5, description: x}
ros_components:
  I: {weight: 0.30, description: x}
rcs: {alpha_max: 0.5, alpha_min: 0.1}
"""


@pytest.fixture
def rubric_file(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "ours.yaml"
        path.write_text(text, encoding=encoding, newline="\r\n")
        return path

    return write


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_overrides_a_part(rubric_file, encoding):
    rubric = reprolens.load_rubric(rubric_file(PUBLISHED_SHAPE, encoding))
    assert (rubric.name, rubric.version, rubric.description) == ("geoscience", "1.10", "Données first.")
    assert [rule.weight for rule in rubric.categories.values()] == [0.2, 0.36, 0.2, 0.15, 0.1]


def test_a_level_can_be_overridden_and_the_report_says_so(rubric_file, artifact):
    folder = artifact({"requirements.txt": "numpy\n", "fit.py": "import numpy\n"})
    ours = rubric_file("metrics: {dep_pinning: {levels: {names_only: {points: 35}}}}")
    report = reprolens.check(folder, rubric=ours)
    assert report.readiness.metrics["dep_pinning"].score == 35
    assert (report.rubric.name, report.rubric.version) == ("ours", "unversioned")
    assert report.rubric.sha256 != reprolens.check(folder).rubric.sha256


@pytest.mark.parametrize("name", ["default", "bioinformatics", "extended"])
def test_what_show_prints_is_the_same_rubric(rubric_file, name):
    copy = rubric_file(cli("rubric", "show", name).stdout)
    assert cli("rubric", "validate", copy).stdout == cli("rubric", "validate", name).stdout != ""


def test_the_bioinformatics_weights():
    shown = json.loads(cli("rubric", "show", "bioinformatics", "--format", "json").stdout)
    assert [category["weight"] for category in shown["categories"].values()] == [0.35, 0.4, 0.1, 0.05, 0.1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("categories: {A: {weight: 0.9}}", "categories: the weights sum to 1.65"),
        ("categories: {C: {weight: -1}}", "categories.C.weight: expected a number >= 0"),
        ("categories: {D: {tau: .nan}}", "categories.D.tau"),
        ("categories: {S: {wieght: 0.1}}", "categories.S: unknown field `wieght`"),
        ("categories: {Q: {name: q, weight: 0, tau: 1, k: 1}}", "unknown name 'Q'"),
        ("categories: {1: 2}", "categories"),
        ("penalties: {seed_penalty: lots}", "penalties.seed_penalty: expected a number"),
        ("rcs: {alpha_min: 0.9}", "rcs: alpha_min is above alpha_max"),
        ("metrics: {ci_presence: {levels: {job: {points: 101}}}}", "metrics.ci_presence.levels.job.points"),
        ("metrics: {ci_presence: {levels: {jobs: {points: 1}}}}", "unknown name 'jobs'"),
        ("rcs: {alpha_min: 0.1}\nrcs: {alpha_max: 0.5}", "rcs: given twice (line 2)"),
        ("extends: nothing", "extends: must be one of"),
        ("name: [", "not valid YAML"),
        ("- a list", "expected fields"),
        ("", "expected fields"),
        pytest.param("a: " + "[" * 2000, "ours.yaml", id="deep"),
        ("name: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_bad_rubric_is_refused_with_field_and_reason(rubric_file, text, message):
    result = cli("rubric", "validate", rubric_file(text))
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_rubric_pasted_from_a_web_page_is_the_same_rubric(rubric_file):
    text = "categories:\n  E: {weight: 0.20}\n  A: {weight: 0.35}\n"
    plain = reprolens.load_rubric(rubric_file(text))
    assert reprolens.load_rubric(rubric_file(text.replace(" ", "\xa0"))) == plain


def test_a_rubric_names_its_scenario_in_any_case(rubric_file):
    assert reprolens.load_paper_rubric(rubric_file("weights: Artifacts\n")).weights == "artifacts"


def test_a_baseline_may_have_a_metric_from_a_later_release(artifact, tmp_path):
    folder = artifact({"fit.py": "print(1)\n"})
    report = json.loads(cli("check", folder, "--format", "json").stdout)
    report["readiness"]["metrics"]["newer"] = report["readiness"]["metrics"]["dep_pinning"]
    (tmp_path / "old.json").write_text(json.dumps(report))
    assert cli("check", folder, "--baseline", tmp_path / "old.json").exit_code == 0
