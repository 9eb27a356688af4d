import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprolens.model.location import Location
from reprolens.readers.literals import (
    Literals,
    config_secrets,
    file_kind,
    is_data_download,
    is_secret,
    machine_path,
    redact,
    urls_in,
)
from reprolens.readers.literals.hiding import Hider

KEY = "Zp4Rk8Wn2Xc6Tb9Hy3Lm7Qd5"
# Built from parts, so that no scanner takes this file for a leak.
TOKENS = ["gh" + "p_" + KEY + KEY[:12], "AK" + "IA" + "Q7VT2MZX6LPR4WKD", "sk" + "-" + KEY * 2]


@pytest.mark.parametrize(
    "path",
    [
        "/home/lab7/tide",
        "/Users/lab7/My Drive/tide",
        "/scratch2/lab7",
        "/Volumes/Backup/tide",
        "/site/home/lab7/tide",
        "/content/drive/MyDrive/tide",
        "~/Desktop/tide",
        "D:/gauges",
        r"C:\Users\lab7",
        r"c:\data",
        r"\\server\share\tide",
    ],
)
def test_machine_paths(path):
    assert machine_path(path) == path


@pytest.mark.parametrize(
    "text",
    [
        "/tmp/tide",
        "/usr/bin/env",
        "/dev/null",
        "/data.csv",
        "/data/",
        "/user/<name>",
        "/home/jovyan/work",
        "~/.cache/tide",
        "data/home/lab7",
        "https://riverlab.example/home/lab7/",
        r"x:\n",
        r"n:\t%d",
        "y ~ a/b",
        "speed in m /s/km",
    ],
)
def test_portable_text(text):
    assert machine_path(text) is None


def test_a_path_inside_a_command():
    assert machine_path("solver --in=/home/lab7/a.csv --fast") == "/home/lab7/a.csv"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("password", "hunter22"),
        ("dbPwd", "t!dalWave"),
        ("DB_PASS", "hunter22"),
        ("API_KEY", KEY),
        ("Authorization", f"Bearer {KEY}"),
    ]
    + [("", token) for token in TOKENS]
    + [("", "postgres://tide:q7Vt2mZx@db.riverlab.example/levels")],
)
def test_secrets(name, value):
    assert is_secret(name, value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("password", ""),
        ("password", "type your password here"),
        ("password", "postgres"),
        ("password", "${DB_PASSWORD}"),
        ("api_key", "<YOUR_API_KEY>"),
        ("api_key", "x" * 32),
        ("token", "TIDE_SERVICE_KEY2"),
        ("pad_token", "<|endoftext|>"),
        ("tokenizer", "bert-base-uncased2"),
        ("credentials", "keys/service4.json"),
        ("key", KEY),
        ("PASS", "#00cc96"),
        ("filter_pass", "variants/filter_pass_x1"),
        ("checksum", KEY),
        ("", "postgres://user:password@localhost/db"),
    ],
)
def test_not_secrets(name, value):
    assert not is_secret(name, value)


@pytest.mark.parametrize(
    "line",
    ["API_SECRET={}", "export TOKEN='{}'", "  password: {}", '  "apiKey": "{}",', "secret_key = {} ; İ"],
)
def test_secrets_in_configuration(line):
    [secret] = config_secrets("settings", "# İzmir\nwindow = 24\n" + line.format(KEY))
    assert (secret.value, secret.at.line) == (KEY, 3)


def test_references_in_configuration_are_clean():
    text = "token: ${{ secrets.DEPLOY_TOKEN }}\npassword = os.environ['PW1']\nmax_token: 1000000\n"
    assert config_secrets("ci.yml", text) == ()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=30), st.sampled_from(TOKENS), st.text(max_size=30))
def test_redaction_hides_a_token_wherever_it_stands(before, token, after):
    assert token not in redact(f"{before} {token} {after}")


def test_redaction_keeps_the_rest():
    assert (
        redact(f"login(password='{KEY}', pin=4711)", ["4711"])
        == "login(password='[redacted]', pin=[redacted])"
    )


@pytest.mark.parametrize(
    ("address", "is_data"),
    [
        ("https://zenodo.org/records/1/files/levels.zip?download=1", True),
        ("https://raw.githubusercontent.com/lab/tide/main/levels.csv", True),
        ("https://riverlab.example/data/levels-2.0.tar.gz", True),
        ("https://riverlab.example/Miniconda3-latest-Linux-x86_64.sh", False),
        ("https://riverlab.example/solver-1.9.tar.bz2", False),
        ("https://github.com/lab/tide/archive/main.zip", False),
        ("https://riverlab.example/helpers.py", False),
    ],
)
def test_data_or_tool(address, is_data):
    assert is_data_download(address) is is_data


def test_file_names_and_addresses():
    names = ["a/Levels.CSV", "fit.yaml", "params.json", "sites.json", "numpy.linalg", ".csv"]
    assert [file_kind(name) for name in names] == ["data", "config", "config", "data", None, None]
    assert urls_in("see (https://riverlab.example/a), s3://b/c.") == [
        "https://riverlab.example/a",
        "s3://b/c",
    ]


def test_a_literal_is_sorted_into_every_fact_that_it_is():
    literals = Literals()
    literals.add("/home/lab7/levels.csv", Location("a.py", None, 2))
    literals.add(KEY, Location("a.py", None, 3), "token")
    assert literals.machine_paths == literals.file_names
    assert [(m.text, m.at.line) for m in literals.file_names] == [("/home/lab7/levels.csv", 2)]
    assert [secret.name for secret in literals.secrets] == ["token"]
    assert KEY not in repr(literals.secrets)


@pytest.mark.parametrize("others", [0, 1000])
@settings(derandomize=True, max_examples=50)
@given(known=st.sets(st.text("ab", min_size=1, max_size=9), max_size=6), text=st.text("ab ", max_size=40))
def test_known_secrets_are_hidden_longest_first_however_many_there_are(others, known, text):
    expected = text
    for secret in sorted(known, key=lambda secret: (-len(secret), secret)):
        expected = expected.replace(secret, "#")
    hider = Hider([*known, *(f"ababa{number}" for number in range(others))], "#")
    assert hider.hide(text) == expected
