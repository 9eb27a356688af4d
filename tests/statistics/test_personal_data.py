"""Columns that look like direct identifiers.

people.rds and workspace.RData hold three invented rows, saved by R 4.5. The workspace also has a compiled
function and an environment before the data frame, which lies in a list.
"""

import gzip
import random
from datetime import date
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

from reprolens.checks.personal_data import find_personal_data
from reprolens.sources.listing import list_folder

HERE = Path(__file__).parent
PEOPLE = {
    "id": [1, 2, 3],
    "contact": ["a@example.org", "b@example.org", ""],
    "last_name": ["Okafor", "Lind", "Sato"],
    "dob": [date(1980, 2, 3), date(1975, 11, 21), date(1991, 6, 30)],
    "score": [4.5, 2, 3],
}
EXPECTED = {"contact": "email", "last_name": "name", "dob": "birth_date"}


def search(folder):
    listing = list_folder(folder)
    columns, unread = find_personal_data(listing, listing.files)
    return {found.column: found.kind for found in columns}, [item.reason for item in unread]


def in_text(folder, text, encoding="utf-8"):
    (folder / "a.csv").write_text(text, encoding=encoding)
    return search(folder)[0]


def write_workbook(path):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        book.add_worksheet().write(0, 0, "Notes")
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Wave 1")
        for column, (heading, values) in enumerate(PEOPLE.items()):
            sheet.write_column(2, column, [heading, *values * 1500])


WRITERS = {
    "a.csv": lambda path: pd.DataFrame(PEOPLE).to_csv(path, sep=";", encoding="utf-16"),
    "a.tsv.gz": lambda path: pd.DataFrame(PEOPLE).to_csv(path, sep="\t"),
    "a.xlsx": write_workbook,
    "a.dta": lambda path: pyreadstat.write_dta(pd.DataFrame(PEOPLE), path),
    "old.dta": lambda path: pyreadstat.write_dta(pd.DataFrame(PEOPLE), path, version=10),
    "a.sav": lambda path: pyreadstat.write_sav(pd.DataFrame(PEOPLE), path),
    "a.rds": lambda path: (HERE / "people.rds").copy(path),
    "a.RData": lambda path: (HERE / "workspace.RData").copy(path),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_columns(tmp_path, name):
    WRITERS[name](tmp_path / name)
    assert search(tmp_path) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Phone Number\n+44 20 7946 0958\n(202) 555-0143", "phone"),
        ("IPAddress\n192.0.2.4\n2001:db8::8a2e:370:7334", "ip_address"),
        ("WorkerId\nA1B2C3D4E5F6G\nA9Z8Y7X6W5V4U", "worker_id"),
        ("PROLIFIC_PID\n5f1a2b3c4d5e6f7a8b9c0d1e\n60aa2b3c4d5e6f7a8b9c0d1f", "worker_id"),
        ("Date of birth\n3 Feb 1980\n21/11/1975", "birth_date"),
        ("DOB\n29254\n27719", "birth_date"),
        ("respondent_name\nAda Okafor\nJón Lind", "name"),
        ("hh_gps_latitude\n-1.29207\n-1.30112", "position"),
    ],
)
def test_kinds(tmp_path, text, kind):
    assert in_text(tmp_path, text) == {text.partition("\n")[0]: kind}


@pytest.mark.parametrize(
    "text",
    [
        "site,latitude,longitude\nA,51.50732,-0.12765\nB,48.85661,2.35222",
        "organism,gender,latitude\nsoil,NA,51.50732\ngut,f,48.85661",
        "name,population\nNew York,8\nSan Diego,1",
        "mouse,dob\n1,2020-02-03\n2,2020-03-04",
        "email,phone,dob\n1,0,1980\n0,1,1975",
        "IPAddress,RecipientEmail\n*******,removed@example.org\n*******,removed@example.org",
        "enzyme,number\na,2.7.1.137\nb,1.1.1.1",
        "country,mobile\na,1234567\nb,23456789\nc,345678901\nd,4567890123",
        "gender,student_school_name\nf,North High\nm,South High",
        "author_last_name,year\nOkafor,2001\nLind,2002",
    ],
)
def test_what_only_looks_like_an_identifier(tmp_path, text):
    assert in_text(tmp_path, text) == {}


def test_qualtrics_export(tmp_path):
    text = """ResponseId,LocationLatitude,Q7
Response ID,Location Latitude,What is your first name?
"{""ImportId"":""_recordId""}",b,c
R_1,40.7128,Ada
R_2,34.0522,Jon
"""
    assert in_text(tmp_path, text) == {"LocationLatitude": "position", "Q7": "name"}


@pytest.mark.parametrize(
    "first", ["1,ada@mail.example.org", "1,ada.okafor", "Ada,ada at mail.example.org,1980-02-03"]
)
def test_a_first_row_of_data_is_not_shown_as_a_heading(tmp_path, first):
    assert in_text(tmp_path, f"{first}\n2,b@example.org\n3,c@example.org") == {"column 2": "email"}


@pytest.mark.parametrize("name", ["a.xlsx", "a.dta", "a.sav", "a.rds"])
def test_damaged_files_give_no_error_and_show_no_value(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    whole = gzip.decompress(path.read_bytes()) if name == "a.rds" else path.read_bytes()
    chance = random.Random(1)
    path.write_bytes(path.read_bytes()[:-90])
    assert "not searched for personal data" in search(tmp_path)[1][0]
    for _ in range(25):
        data = bytearray(whole)
        for place in chance.sample(range(len(data)), 3):
            data[place] = chance.randrange(256)
        path.write_bytes(data)
        assert "example.org" not in str(search(tmp_path))
