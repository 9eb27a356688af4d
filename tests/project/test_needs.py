"""What a run needs, and data that cannot be shared."""

import pytest

import reprolens

READS = "print(open('Data/claims.csv').read())\nprint(open('Data/prices.csv').read())\n"


@pytest.mark.parametrize(
    ("readme", "kinds"),
    [
        ("Training takes about 6 hours and requires a GPU.", {"time", "gpu"}),
        ("## Requirements\n\n- 64 GB of RAM\n- An NVIDIA GPU\n", {"memory", "gpu"}),
        ("The whole pipeline runs in a few days. At least 32GB memory is needed.", {"time", "memory"}),
        ("Download the data from the agency and put them in data/.", {"data"}),
        ("`sudo python fit.py`", {"privilege"}),
        ("`sbatch job.sh`", {"software"}),
        ("`stata -b do fit.do`", {"software"}),
        ("`wget https://example.org/tides.csv`", {"network"}),
        ("A GPU is not required. The data are downloaded automatically and stored in data/.", set()),
        ("We record 30 days of data. Installing takes 5 minutes. The archive has 2 GB.", set()),
        ("`sudo apt-get install gfortran`", set()),
    ],
)
def test_needs(artifact, readme, kinds):
    files = {"README.md": f"# T\n\n{readme}\n", "fit.py": "print(1)\n"}
    files |= {name: "ls\n" for name in ("job.sh", "fit.do") if name in readme}
    assert {need.kind for need in reprolens.check(artifact(files)).inventory.needs} == kinds


def test_a_licensed_package_is_a_need_only_on_the_plan(artifact):
    files = {"fit.py": "print(1)\n", "solve.py": "import gurobipy\nprint(1)\n"}
    assert not reprolens.check(artifact(files | {"README.md": "`python fit.py`"})).inventory.needs
    (need,) = reprolens.check(artifact(files | {"README.md": "`python solve.py`"})).inventory.needs
    assert (need.kind, need.path, need.line) == ("software", "solve.py", 1)


@pytest.mark.parametrize(
    ("readme", "restricted"),
    [
        ("claims.csv is confidential, but prices.csv is public.", ["claims"]),
        ("Data\\claims.csv holds the claims. It cannot be shared.", ["claims"]),
        ("These files are proprietary:\n\n- `cl*.csv`\n\nprices.csv is not.", ["claims"]),
        ("| File | Access |\n|---|---|\n| claims.csv | Restricted |\n| prices.csv | Open |", ["claims"]),
        ("## Restricted data\n\n- claims.csv\n\n## Other data\n\n- prices.csv", ["claims"]),
        ("The files in Data/ fall under a data use agreement.", ["claims", "prices"]),
        ("The data are available upon request.", ["claims", "prices"]),
        ("No confidential data are used.", []),
        ("- [ ] The data cannot be made publicly available.", []),
        ("We train a restricted Boltzmann machine on claims.csv.", []),
    ],
)
def test_restricted_inputs(artifact, readme, restricted):
    inputs = reprolens.check(artifact({"README.md": f"# T\n\n{readme}\n", "fit.py": READS})).inventory.inputs
    assert [item.path for item in inputs if item.status == "restricted"] == [
        f"Data/{n}.csv" for n in restricted
    ]


def test_restricted_data_have_their_route_and_nobody_is_told_to_deposit_them(artifact):
    readme = "# T\n\nThe data are confidential. Apply at [the office](https://stats.example/apply).\n"
    report = reprolens.check(artifact({"README.md": readme, "fit.py": READS}))
    assert all("https://stats.example/apply" in item.origin for item in report.inventory.inputs)
    assert [(need.kind, need.line) for need in report.inventory.needs] == [("data", 3)]
    advice = [metric.advice.text for metric in report.readiness.metrics.values() if metric.advice]
    assert not [text for text in advice if "Deposit" in text or "downloads" in text]


def test_what_an_unread_program_may_make_is_not_called_missing(artifact):
    files = {"README.md": "```sh\ncc -o sim sim.c\n./sim\npython fit.py\n```\n", "sim.c": "int main() {}\n"}
    report = reprolens.check(artifact(files | {"fit.py": "open('levels.csv')\nopen('/home/ann/a.csv')\n"}))
    assert [item.path for item in report.inventory.inputs if item.status == "missing"] == ["/home/ann/a.csv"]
