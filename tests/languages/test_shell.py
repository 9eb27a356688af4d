import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprolens.errors import UnreadableError
from reprolens.languages.shell import accesses_of, download_of, module_run_by, parse_commands, script_run_by
from reprolens.languages.snippets import inline_commands, read_source
from reprolens.model.location import Location


def commands(text):
    return parse_commands(text, Location("job.sh", None, 1))


def shown(text):
    return text.replace("\0", "?")


def effects(text):
    return [f"{a.action} {shown(a.path)}" for command in commands(text) for a in accesses_of(command)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A=1 sudo -E pip install 'a>=1' \\\n  b[x] # c", ["pip install a>=1 b[x]"]),
        ('D=data; F="$D/a"; cat ${F}.csv $G', ["cat data/a.csv ?"]),
        ("for p in a b; do pip install $p; done", ["pip install a", "pip install b"]),
        ('P=(a b); pip install "${P[@]}"', ["pip install a b"]),
        ("D=a; if x; then D=b; fi; cd $D", ["x", "cd ?"]),
        ("D=a; (D=b); cd $D", ["cd a"]),
        ("R=$(pwd); cd a; cat $R/b", ["cd a", "cat ../b"]),
        ("bash -c 'mkdir out/{a,b}'", ["mkdir out/a out/b"]),
        ("python fit.py <your file> --fast", ["python fit.py ? --fast"]),
        ("cat <<EOF > a\npip install b\nEOF", ["cat"]),
        ("find \0 -name 'a' \0 > b", ["find ? -name a ?"]),
        ("cat a \\\n  $B.$1 > c", ["cat a ?.?"]),
        ("A=a; cat 'x' d/$A.$A.csv > o", ["cat x d/a.a.csv"]),
        ("if (test -e a) then\n  rm a\nfi\nf() { if b; then c; fi }", ["test -e a", "rm a", "b", "c"]),
        ('A="$((sudo -n true) 2>&1)"; B=$((1 + 2)); cat $B', ["true", "cat ?"]),
        ("echo pip install a", ["echo pip install a"]),
    ],
)
def test_words(text, expected):
    assert [shown(" ".join(command.words)) for command in commands(text)] == expected


def test_a_line_of_prose_hides_no_command():
    last = parse_commands("it's done (really\n\npython fit.py", Location("README.md", None, 10))[-1]
    assert (last.words, last.at.line) == (("python", "fit.py"), 12)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.text("ab $\"'#;|&*(é=", min_size=1, max_size=8), max_size=4))
def test_quoted_words_come_back_unchanged(words):
    [command] = commands(shlex.join(["solver", *words]))
    assert list(command.words[1:]) == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wget -q -P data https://h.example/a.csv", ["mkdir data", "download data/a.csv"]),
        ("wget -qO b.csv https://h.example/a", ["download b.csv"]),
        ("curl -sSLO https://h.example/a.csv", ["download a.csv"]),
        ("curl https://h.example/a > b.csv 2>/dev/null", ["write b.csv"]),
        ("curl -L https://h.example/a.tgz | tar xz -C data", ["unpack data"]),
        ("gdown 1abc", ["download ?"]),
        ("aws s3 cp --no-sign-request s3://b/a.csv data/", ["mkdir data", "download data/?"]),
        ("aws s3 cp a.csv s3://b/", []),
        ("git clone --depth 1 https://h.example/lab/tide.git", ["mkdir tide", "download tide/?"]),
        (
            "unzip -q a.zip -d data && gunzip data/b.csv.gz",
            ["unpack data", "read data/b.csv.gz", "write data/b.csv"],
        ),
        ("tar czf out.tgz results", ["write out.tgz"]),
        ("mkdir -p -m 755 a b; cd a; rm -f *.csv", ["mkdir a", "mkdir b", "chdir a", "remove ?.csv"]),
        ("cp a.csv data/", ["read a.csv", "write data/a.csv"]),
        ("sort < a.txt | tee b.txt", ["read a.txt", "write b.txt"]),
        ("(cd a; make); cat b", ["chdir a", "chdir ?", "read b"]),
    ],
)
def test_effects(text, expected):
    assert effects(text) == expected


def test_checks_and_conditions_are_kept():
    found = commands("cat a\nif [ -f b ]; then cat b; fi\ncat c || true\nf() { cat d; }\ncat e || exit 1")
    flags = {c.words[1]: (c.certain, c.guarded) for c in found if c.program == "cat"}
    assert flags == {
        "a": (True, False),
        "b": (False, True),
        "c": (True, True),
        "d": (False, False),
        "e": (True, False),
    }


@pytest.mark.parametrize(
    ("text", "is_data"),
    [
        ("wget https://h.example/levels.csv", True),
        ("kaggle datasets download lab/tides", True),
        ("srun prefetch SRR000001", True),
        ("gsutil -m cp -r gs://b/levels .", True),
        ("curl -fsSL https://h.example/get | sh", False),
        ("wget $URL -O miniconda.sh", False),
        ("curl -d done https://h.example/notify", False),
        ("git clone https://github.com/lab/tide", False),
        ("scp lab7@cluster:levels.csv .", False),
    ],
)
def test_downloads(text, is_data):
    assert any(map(download_of, commands(text))) is is_data


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("poetry run python3.11 -u -W ignore fit.py a.py", "fit.py"),
        ("nohup conda run -n tide Rscript --vanilla fit.R &", "fit.R"),
        ("srun -n 4 timeout 1h julia --project=. fit.jl", "fit.jl"),
        ("R CMD BATCH fit.R", "fit.R"),
        ("R --no-save < fit.R", "fit.R"),
        ("Rscript -e 'rmarkdown::render(\"a.Rmd\")'", "a.Rmd"),
        ("matlab -batch fit", "fit.m"),
        ("bash -e run.sh", "run.sh"),
        ("./run", "./run"),
        ("$PYTHON fit.py", "fit.py"),
        ("jupyter nbconvert --output b.ipynb --to notebook --execute a.ipynb", "a.ipynb"),
        ("papermill a.ipynb b.ipynb", "a.ipynb"),
        ("jupyter nbconvert --to html a.ipynb", None),
        ("python -m pip install a.py", None),
        ("python -c 'print(1)'", None),
        ("cat fit.py", None),
    ],
)
def test_what_a_command_runs(text, script):
    assert script_run_by(commands(text)[0]) == script


def test_modules_and_inline_code():
    assert module_run_by(commands("uv run python -m tidefit.cli -m x")[0]) == "tidefit.cli"
    assert module_run_by(commands("python -um tidefit.cli")[0]) == "tidefit.cli"
    [install] = inline_commands(commands("R -q -e \"install.packages(c('zoo', 'sf'), repos='$CRAN')\"")[0])
    assert install.words == ("install.packages", "zoo", "sf")


def test_a_batch_script():
    script = read_source(
        "jobs/fit.sh",
        "shell",
        """#!/bin/bash
#SBATCH --gres=gpu:1
#SBATCH --output=/scratch/lab7/log

# Once in /home/lab7/tide
HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
export API_TOKEN=Zp4Rk8Wn2Xc6Tb9Hy3Lm7Qd5
GAUGE=$1
python "$HERE/../fit.py" "$GAUGE"
""",
    )
    assert (script.lines, script.comment_lines) == (8, 1)
    assert [mention.text for mention in script.machine_paths] == ["/scratch/lab7/log"]
    assert [(a.action, a.path) for a in script.accesses] == [("run", "//jobs/../fit.py")]
    assert (script.gpu.at.line, script.secrets[0].at.line, script.options.line) == (2, 7, 8)


def test_long_lists_and_doubling_variables_are_read():
    assert len(commands(" && ".join(["cat a"] * 3000))) == 3000
    assert commands("x=ab\n" + "x=$x$x\n" * 200 + "cat $x")[-1].words[1].count("a") == 0


def test_an_endless_pipeline_is_refused():
    with pytest.raises(UnreadableError, match="1,000 parts"):
        read_source("a.sh", "shell", "a |\n" * 2000)
    with pytest.raises(UnreadableError, match="5,000 pipes"):
        read_source("a.sh", "shell", "{ a\n} |" * 6000)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("python -um pkg.mod", []),
        ('python -uc "print(1)"', []),
        ('bash -ec "cat a.csv"', ["read a.csv"]),
        ("bash -ex run.sh -c", ["run run.sh"]),
    ],
)
def test_flags_may_be_written_together(text, expected):
    assert effects(text) == expected


@pytest.mark.parametrize("letter", ["é", "中", "😀", "\U0010fffd"])
def test_any_letter_may_follow_a_brace(letter):
    *_, last = commands(f"echo {{{letter}}} {{1..{letter}}}\ncat '{letter}.csv'")
    assert last.words == ("cat", f"{letter}.csv")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["a", "é/", "-x", "=", " ", " \\\n b", "$A", "${A}", '"b $A"', "*"]), max_size=8)
)
def test_a_plain_command_has_the_same_words_where_the_parser_reads_it(pieces):
    line = "solver " + "".join(pieces)
    plain, parsed = (commands(f"A=v\n{line} {last}")[0].words for last in ("z", "'z'"))
    assert plain == parsed
