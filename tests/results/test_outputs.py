"""Regenerated files and cells against the shipped ones."""

import gzip
import io
import pickle
import shutil
import zipfile
from datetime import datetime
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprolens.comparison.numbers import NUMBER, Tolerance, agreement

TABLE = "model,acc,n\nours,0.95,100\nbase,0.81,100\n"
LATEX = "\\begin{{tabular}}{{lr}}\n\\toprule\nModel & Acc \\\\\nours & {} \\\\\n\\end{{tabular}}\n".format


def npy(values):
    np.save(file := io.BytesIO(), np.array(values))
    return file.getvalue()


def xlsx(value):
    book = openpyxl.Workbook()
    book.active.append(["model", "acc"])
    book.active.append(["ours", value])
    book.save(file := io.BytesIO())
    return file.getvalue()


def one(compared, name, shipped, *runs):
    (output,) = compared({name: shipped}, *({name: content} for content in runs)).outputs
    return output


@pytest.mark.parametrize(
    ("name", "make", "row", "column"),
    [
        ("t.csv", "model,acc\nours,{}\n".format, "ours", "acc"),
        ("t.tsv", "model\tacc\nours\t{} ± 0.01\n".format, "ours", "acc"),
        ("t.csv.gz", lambda value: gzip.compress(f"model,acc\nours,{value}\n".encode()), "ours", "acc"),
        ("t.json", '{{"ours": {{"acc": {}}}}}'.format, "ours", "acc"),
        ("t.yaml", "ours:\n  acc: {}\n".format, "ours", "acc"),
        ("t.tex", lambda value: LATEX(f"\\textbf{{{value}}}"), "ours", "Acc"),
        ("t.md", "| model | acc |\n|--|--|\n| ours | **{}** |\n".format, "ours", "acc"),
        (
            "t.html",
            "<table><tr><th>m</th><th>acc</th></tr><tr><td>ours</td><td>{}</td></tr></table>".format,
            "ours",
            "acc",
        ),
        ("t.xlsx", xlsx, "ours", "acc"),
        ("t.npy", lambda value: npy([[1, 2], [3, value]]), "", "[1, 1]"),
        ("t.txt", "1 2\n3 4\n5 {}\n".format, "row 3", "column 2"),
        ("t.log", "start\naccuracy: {}\n".format, "line 2", "accuracy"),
    ],
)
def test_a_value_that_moved_is_named_and_noise_is_close(compared, name, make, row, column):
    assert one(compared, name, make(0.95), make(0.95000000001)).status == "close"
    output = one(compared, name, make(0.95), make(0.12))
    (change,) = output.changes
    assert (output.status, change.row, change.column, change.difference) == ("differs", row, column, -0.83)


NOW = f"{datetime.now():%Y-%m-%d}"
CASES = {
    "from Excel": ("t.csv", "\ufeffmodel;acc;n\r\nours;0,95;100\r\n\r\nbase;0,81;100\r\n", TABLE, "same"),
    "under a title": ("t.csv", "Table 1,,\n\n" + TABLE.replace("acc", "Acc"), TABLE, "close"),
    "an index is added": ("t.csv", "m,acc\na,0.5\n", ",m,acc\n0,a,0.5\n", "close"),
    "a column is lost": ("t.csv", TABLE, "model,n\nours,100\nbase,100\n", "not_checked"),
    "a set in another order": ("t.csv", "m,genes\na,x;y\n", "m,genes\na,y;x\n", "close"),
    "in UTF-16": ("t.csv", TABLE.encode("utf-16"), TABLE, "same"),
    "rows in another order": ("t.csv", "model,acc,n\nbase,0.81,100\nours,0.95,100\n", TABLE, "close"),
    "columns in another order": ("t.csv", "model,n,acc\nours,100,0.95\nbase,100,0.81\n", TABLE, "close"),
    "rows swapped their values": ("t.csv", "model,acc,n\nours,0.81,100\nbase,0.95,100\n", TABLE, "differs"),
    "a row is lost": ("t.csv", TABLE + "more,0.5,100\n", TABLE, "differs"),
    "more digits": ("t.csv", TABLE, TABLE.replace("0.95", "0.9512"), "close"),
    "the last of two digits": ("t.csv", TABLE, TABLE.replace("0.95", "0.96"), "differs"),
    "a large count": ("t.csv", "n\n1000000\n", "n\n1000001\n", "differs"),
    "not a number": ("t.csv", TABLE, TABLE.replace("0.95", "nan"), "differs"),
    "tiny p-values": ("t.csv", "p\n1e-30\n", "p\n1e-50\n", "differs"),
    "noise around zero": ("t.csv", "a,b\n0.5,1e-17\n", "a,b\n0.5,-3e-16\n", "close"),
    "a timing column": ("t.csv", "acc,runtime\n0.9,120.5\n", "acc,runtime\n0.9,1.5\n", "close"),
    "only timings": ("t.csv", "m,runtime\na,120.5\n", "m,runtime\na,1.5\n", "not_checked"),
    "dates as data": ("t.csv", "n,day\n1,2020-01-01\n", "n,day\n1,2020-01-02\n", "differs"),
    "appended": ("t.csv", TABLE, TABLE + "ours,0.95,100\nbase,0.81,100\n", "same"),
    "appended, and other": ("t.csv", TABLE, TABLE + "ours,0.12,100\nbase,0.81,100\n", "differs"),
    "metadata": ("t.json", '{"a": 1.5, "host": "x", "on": "2020-01-01"}',
                 f'{{"on": "{NOW}", "a": 1.5, "host": "y"}}', "close"),
    "a key is lost": ("t.json", '{"a": 1.5, "b": 2}', '{"a": 1.5}', "differs"),
    "a log's times": ("t.log", "2020-01-01 acc 0.9\ntook 95.1 s\n", f"{NOW} acc 0.9\ntook 1.2 s\n", "close"),
    "a log's warnings": ("t.log", "acc 0.9\n", "a.py:3: FutureWarning: x\nacc 0.9\n", "same"),
    "a log's outcome": ("t.log", "n 5\nbest model: ridge\n", "n 5\nbest model: forest\n", "differs"),
    "a log reworded": ("t.log", "acc 0.9\n", "the score came to 0.7 in all\n", "not_checked"),
    "a log's dates as data": ("t.log", "peak on 2020-01-01\n", "peak on 2020-03-01\n", "differs"),
    "labels in another order": ("t.txt", "cat\ndog\n", "dog\ncat\n", "differs"),
    "another shape": ("t.npy", npy([1, 2]), npy([1, 2, 3]), "differs"),
    "a pickle": ("t.pkl", pickle.dumps(1.0), pickle.dumps(2.0), "not_checked"),
    "an array of objects": ("t.npy", npy([{"a": 1}]), npy([{"a": 2}]), "not_checked"),
    "damaged": ("t.json", '{"a": 1}', '{"a": ', "not_checked"),
    "an LFS pointer": ("t.csv", "version https://git-lfs.github.com/spec/v1\n", TABLE, "not_checked"),
    "both empty": ("t.csv", "", "", "not_checked"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_status(compared, case):
    name, shipped, regenerated, status = CASES[case]
    assert one(compared, name, shipped, regenerated).status == status


@pytest.mark.parametrize(("shipped", "status"), [(0.815, "close"), (0.88, "not_checked"), (0.3, "differs")])
def test_the_spread_of_reruns_excuses_only_what_lies_within_it(compared, shipped, status):
    table = "model,acc\nours,{}\n".format
    assert one(compared, "t.csv", table(shipped), table(0.80), table(0.81), table(0.82)).status == status


def unzip():
    with zipfile.ZipFile("all.zip") as archive:
        archive.extractall()


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("results/t.csv", TABLE)
    return file.getvalue()


@pytest.mark.parametrize(
    "act",
    [
        "nothing",
        lambda: shutil.copyfile("expected/t.csv", "results/t.csv"),
        lambda: Path("results/t.csv").write_text(Path("expected/t.csv").read_text()),
        unzip,
    ],
)
def test_what_was_left_alone_or_copied_is_no_evidence(compared, act):
    results = compared({"results/t.csv": TABLE, "expected/t.csv": TABLE, "all.zip": zipped()}, act)
    assert results.verdict == "not_checked"
    assert {item.status for item in results.outputs} == {"not_regenerated"}


def test_a_result_is_sought_among_the_expected_ones_and_not_among_its_siblings(compared):
    shipped = {"expected_results/t.csv": TABLE, "data/raw.csv": TABLE + "x,1,1\n", "runs/seed1/m.csv": TABLE}
    results = compared(shipped, {"out/t.csv": TABLE, "out/raw.csv": "a\n1\n", "runs/seed2/m.csv": "a\n1\n"})
    assert results.verdict == "reproduced"
    assert [(item.path, item.shipped) for item in results.outputs if item.status != "new"] == [
        ("out/t.csv", "expected_results/t.csv")
    ]


def test_what_is_printed_is_compared_with_the_expected_output(compared):
    assert compared({"expected_output.txt": "mean 3.25\n"}, "mean 3.25").verdict == "reproduced"
    assert compared({"expected_output.txt": "mean 3.25\n"}, "mean 4.5").verdict == "differs"


def test_a_result_that_nothing_made_or_a_failed_step_leaves_it_partly(compared):
    results = compared({"results/a.csv": TABLE, "results/b.csv": "a\n1\n"}, {"results/a.csv": TABLE})
    assert (results.verdict, results.summary) == ("partly", "1 of 2 tables came out; 1 not regenerated")
    assert compared({"a.csv": TABLE}, {"a.csv": TABLE}, succeeded=False).verdict == "partly"
    assert compared({"a.csv": TABLE}, {"a.csv": "model,acc,n\n"}, succeeded=False).verdict == "not_checked"


def test_what_is_no_result_decides_nothing(compared):
    shipped = {"cache.bin": b"\0a", "paper.aux": "page 1", "paper.tex": "", "paper.log": "7 pages"}
    made = {"cache.bin": b"\0a", "paper.aux": "page 2", "paper.log": "8 pages"}
    assert compared(shipped, made).verdict == "not_checked"
    assert compared({"fit.res": "slope 1.5"}, {"fit.res": "slope 1.5"}).verdict == "reproduced"


def test_cells(compared):
    def cells(*texts):
        return {n: [{"name": "stdout", "text": text}] for n, text in enumerate(texts, 1)}

    saved = cells("done", "0.5", "[ 0.1  0.2]", "<Axes at 0x7f0011223344>", "mean 3.5")
    fresh = cells("done", "np.float64(0.5)", "[0.1 0.2]", "<AxesSubplot:>", "mean 3.9")
    results = compared({}, "", saved=saved, cells=fresh)
    assert [(item.cell, item.status) for item in results.outputs] == [
        (5, "differs"),
        (2, "same"),
        (3, "same"),
    ]


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({}, "differs"),
        ({"reprolens.toml": "[results]\nrelative_tolerance = 0.05\n"}, "partly"),
        (
            {"reprolens.toml": '[[results.output]]\npath = "results/a*"\nabsolute_tolerance = 0.02\n'},
            "reproduced",
        ),
        (
            {"reprolens.toml": '[results]\nrelative_tolerance = 0.05\nignore = ["results/b.csv"]\n'},
            "reproduced",
        ),
        ({"reprolens.toml": '[results]\nrelative_tolerance = "wide"\n'}, "differs"),
    ],
)
def test_an_author_can_name_outputs_and_tolerances(compared, files, verdict):
    shipped = {"results/a.csv": TABLE, "results/b.csv": "a\n1\n"} | files
    results = compared(shipped, {"results/a.csv": TABLE.replace("0.95", "0.93")})
    assert (results.verdict, bool(results.unread)) == (verdict, "wide" in str(files))


def test_a_codecheck_manifest_names_what_must_be_made(compared):
    manifest = "---\nmanifest:\n  - file: a.csv\n    comment: Table 1\n  - file: fig.pdf\n"
    results = compared({"codecheck.yml": manifest, "codecheck/outputs/a.csv": TABLE}, {"a.csv": TABLE})
    assert [(item.path, item.status) for item in results.outputs] == [
        ("a.csv", "same"),
        ("fig.pdf", "not_regenerated"),
    ]


@given(st.floats(1e-9, 1e9), st.floats(0.06, 10))
def test_a_real_change_is_never_rounding(value, change):
    assert NUMBER.findall(f"x={value!r},") == [repr(value)]
    assert agreement(repr(value), repr(value * (1 + change)), Tolerance()) == "moved"
