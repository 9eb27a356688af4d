"""A committee's job: papers with their artifacts, corrections, and pages for authors."""

import csv
import json
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from support import cli

from reprolens import rank, rate_paper, rate_papers

TRAINED = "We train it on MNIST with a learning rate of 0.1."
README = "# Tool\n\n## Install\n\n```\npip install numpy\n```\n\n## Run\n\n```\npython fit.py\n```\n"


def paper(text, title="Harbours"):
    return f"{title}\n\n2 Experiments\n\n{text}\n"


@pytest.fixture
def conference(artifact):
    return artifact(
        {
            "alpha.txt": paper(TRAINED, "Walrus counting"),
            "beta.txt": paper("We integrate it with a solver and a tolerance of 1e-9.", "Zebra stripes"),
            "gamma.pdf": "",
            "one/README.md": "# Submission\n\nSee the folders.\n",
            "one/code/README.md": README,
            "one/code/fit.py": "import numpy\n",
            "one/article/a.md": "Text.\n",
            "list.csv": "ID;Paper;Artifact\n7;alpha.txt;one\n8;beta.txt;absent\n9;gamma.pdf;\n",
        }
    )


def test_a_table_gives_each_paper_its_artifact(conference):
    result = cli("paper", conference / "list.csv", "--format", "json")
    report = json.loads(result.stdout)
    first, second = report["papers"]
    assert (result.exit_code, [*report["ids"].values()], len(report["refused"])) == (0, ["7", "8", "9"], 1)
    assert [first["criteria"][name]["level"] for name in ("code", "readme")] == [2, 2]
    assert (second["artifact"], second["flags"][0]["kind"]) == (None, "artifact_unread")
    assert "absent" in result.stderr


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("7,alpha.txt\n7,beta.txt", "A3"), ("7,alpha.txt\n8,alpha.txt", "B3"), ("7,", "not named")],
)
def test_a_bad_table_names_its_cell(conference, rows, cause):
    (conference / "bad.csv").write_text(f"id,paper\n{rows}\n")
    result = cli("paper", conference / "bad.csv")
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_link_is_fetched_only_when_asked_and_from_an_allowed_host(conference):
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    shutil.make_archive(conference / "code", "zip", conference / "one")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=conference)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        host, file = f"127.0.0.1:{server.server_port}", conference / "linked.txt"
        file.write_text(paper(f"Our code is available at http://{host}/code.zip."))
        assert rate_papers([file]).papers[0].flags == ()
        assert "--fetch-host" in rate_papers([file], fetch_links=True).papers[0].flags[0].message
        assert asked == []
        fetched = rate_papers([file], fetch_hosts=[host]).papers[0]
        server.shutdown()
    assert (fetched.criteria["readme"].level, fetched.criteria["readme"].basis) == (2, "artifact")


@pytest.mark.parametrize(
    ("address", "level"),
    [
        ("https://download.pytorch.org/models/resnet50-19c8e357.pth", 0),
        ("https://example.org/mirror/resnet18-5c106cde.pth", 0),
        ("https://zenodo.org/records/1/files/tides-best.pth", 1),
    ],
)
def test_a_stock_model_is_not_the_authors(rated, artifact, address, level):
    folder = artifact({"fit.py": f"import torch\ntorch.hub.load_state_dict_from_url('{address}')\n"})
    assert rated(TRAINED, artifact=folder).criteria["model"].level == level


def test_a_password_in_a_quote_is_hidden(conference):
    (conference / "a.txt").write_text(
        paper("Our code is available at https://kim:hunter2x9@example.org/a.zip.")
    )
    assert "hunter2x9" not in repr(rate_paper(conference / "a.txt"))


@pytest.fixture
def corrected(conference):
    """The proposals for the three papers, after `changes` to alpha's or another's row."""

    def correct(id_="alpha", **changes):
        files = [conference / name for name in ("alpha.txt", "beta.txt", "gamma.pdf")]
        rows = list(csv.DictReader(cli("paper", *files, "--format", "csv").stdout.splitlines(keepends=True)))
        next(row for row in rows if row["id"] == id_).update(changes)
        with (table := conference / "ratings.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return table

    return correct


def ranked(*tables, id_="alpha"):
    return next(one for one in rank(tables, draws=0).papers if one.id == id_)


def test_a_refused_paper_is_not_ranked(corrected):
    ranking = rank(corrected())
    assert ({one.id for one in ranking.papers}, ranking.unranked[0].id) == ({"alpha", "beta"}, "gamma")
    assert "Not ranked" in cli("rank", corrected()).stdout


def test_uncorrected_proposals_score_as_the_paper_did(corrected, conference):
    assert ranked(corrected(), id_="beta").wsm == rate_paper(conference / "beta.txt").wsm.low


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({}, [0, 0, 0]), ({"code": 2}, [2, None, None]), ({"code": 2, "readme": 1}, [2, 1, None])],
)
def test_derived_levels_follow_a_correction(corrected, changes, expected):
    levels = ranked(corrected(**changes)).levels
    assert [levels[name] for name in ("code", "readme", "model")] == expected


def test_model_follows_training(corrected):
    assert ranked(corrected(training="N/A")).not_applicable == ("model", "training")
    trains = ranked(corrected("beta", training=1), id_="beta")
    assert (trains.not_applicable, trains.levels["model"]) == ((), 0)


def test_people_replace_a_proposal_and_are_averaged_with_each_other(corrected, conference):
    (kim := conference / "kim.csv").write_text("id,data\nalpha,3\n")
    (lee := conference / "lee.csv").write_text("id,data,code\nalpha,0,\n")
    assert [ranked(corrected(), *people).levels["data"] for people in ([], [kim], [kim, lee])] == [2, 3, 1.5]


def test_a_correction_is_not_averaged_with_a_language_model(tmp_path):
    names = "data,code,readme,model,hyperparameters,training,readability"
    (table := tmp_path / "a.csv").write_text(
        f"id,rater,{names},data quote,code quote\n"
        "alpha,reprolens,2,2,1,1,1,1,1,Proposed: 2. Why.,Proposed: 0. Why.\n"
        "alpha,tiny (model-labelled),1,0,,1,1,1,1,Proposed: 1.,Proposed: 0.\n"
    )
    assert [ranked(table).levels[name] for name in ("data", "code")] == [1.5, 2]


def test_an_authors_page_names_no_other_submission(corrected, conference):
    table = corrected(code=2, note="Worse than beta.", id="../alpha")
    assert cli("rank", table, "--author-pages", conference / "pages").exit_code == 0
    pages = {file.stem: file.read_text() for file in (conference / "pages").iterdir()}
    assert set(pages) == {"alpha", "beta"}
    assert not any(word in pages["alpha"] for word in ("beta", "Zebra", "gamma", "No release of"))
    assert all(words in pages["alpha"] for words in (TRAINED, "2 of 2: Released", "Give the code a README"))
    assert "Ship the trained weights" not in pages["beta"]
