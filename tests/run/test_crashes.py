"""A crash anywhere inside a step is a failure with its place. One that the artifact handles is none."""

import pytest
from support import program

from reprolens import Limits

HELPERS = {
    "bad.py": "x = 1\nx = [1][3]\n",
    "ok.py": "print('fine')\n",
    "slow.py": "import time\ntime.sleep(0.5)\nraise ValueError\n",
    "much.py": "for n in range(10**6):\n    print(n)\n",
    "native.py": "import ctypes\nctypes.string_at(0)\n",
    "forever.py": "import time\ntime.sleep(60)\n",
    "server.py": "import socket\nsocket.create_server(('127.0.0.1', 0)).accept()\n",
}
BAD = ("code_error", "bad.py", 2)
OK = None
QUIET = ">/dev/null 2>&1"

SHELL = {
    f"python bad.py {QUIET}": BAD,
    "python bad.py 2>&1 | tee log": BAD,
    "python bad.py && python ok.py": BAD,
    f"( python bad.py; true ) {QUIET}": BAD,
    "x=$(python bad.py)": BAD,
    'echo "$(python bad.py)"': BAD,
    "cat <(python bad.py)": BAD,
    "f() { python $1.py; }\nf bad": BAD,
    "echo bad.py | xargs -n1 python": BAD,
    "find . -name bad.py -exec python {} ';'": BAD,
    "timeout 20 env A=1 python bad.py": BAD,
    "sh -c 'python bad.py; true'": BAD,
    "python bad.py\necho status $?": BAD,
    "python bad.py || exit 1": BAD,
    "python bad.py | cat || true": BAD,
    "python bad.py || true\npython bad.py": BAD,
    "for f in ok bad; do python $f.py; done": BAD,
    f"nohup python slow.py {QUIET} &": ("code_error", "slow.py", 3),
    "python slow.py &\nwait": ("code_error", "slow.py", 3),
    f"python native.py {QUIET}": ("code_error", "native.py", 2),
    "python absent.py": ("missing_data", "run.sh", 1),
    f"cd absent {QUIET}": ("missing_data", "run.sh", 1),
    "for f in $(ls data); do python ok.py $f; done": ("missing_data", "run.sh", 1),
    "mkdir a\nmkdir a && python ok.py": ("code_error", "run.sh", 2),
    "cp /bin/false test\n./test": ("code_error", "run.sh", 2),
    "cp absent.csv b.csv": ("missing_data", "run.sh", 1),
    "python ok.py > absent/log": ("missing_data", "run.sh", 1),
    f"absent-tool -x {QUIET}": ("inconclusive", "run.sh", 1),
    "timeout 0.2 python forever.py": ("inconclusive", "forever.py", None),
    "set -e\n. venv/bin/activate": ("inconclusive", "run.sh", 2),
    "conda run -n x python bad.py 2>&-": BAD,
    "nohup absent-tool": ("inconclusive", "run.sh", 1),
    "true\r\n\r\npython ok.py\r": ("code_error", "run.sh", 1),
    "python bad.py || python ok.py": OK,
    "python bad.py > log 2>&1 || true": OK,
    "if ! python bad.py; then python ok.py; fi": OK,
    "if python bad.py; then :; else python ok.py; fi": OK,
    "python bad.py\nif [ $? -ne 0 ]; then python ok.py; fi": OK,
    "python bad.py\nrc=$?\n[ $rc = 0 ] || python ok.py": OK,
    "for f in bad ok; do python $f.py && break; done": OK,
    'try() { "$@" || echo failed; }\ntry python bad.py': OK,
    "f() { python bad.py; }\nf || true": OK,
    "python slow.py &\nwait $! || python ok.py": OK,
    "python much.py | head -1": OK,
    "python ok.py | grep absent\ndiff ok.py bad.py": OK,
    "python forever.py &\nsleep 0.2\nkill -9 $!": OK,
    "timeout 0.2 python forever.py || true": OK,
    "set -e\nconda activate x\nmodule load y\nsrun -n 1 conda run -n x python ok.py": OK,
    "python server.py &": OK,
    "mkdir a\nmkdir a\nrm absent\nls absent\nclear\nnvidia-smi\nsource venv/bin/activate": OK,
    "if absent-tool | grep -q x; then :; fi\ncommand -v absent-tool && absent-tool": OK,
}

IMPORTS = "import os, subprocess as s, threading as t, multiprocessing as m, concurrent.futures as c\n"
WORK = "def work(_=0):\n    return [1][3]\nif __name__ == '__main__':\n"
IN_WORK = ("code_error", "main.py", 3)
PYTHON = {
    f"os.system('python bad.py {QUIET}')": BAD,
    "print(os.system('python bad.py'))": BAD,
    "status = os.system('python bad.py')": BAD,
    "os.popen('python bad.py').read()": BAD,
    "r = s.run(['python', 'bad.py'], capture_output=True); print(r.stdout)": BAD,
    "s.run('python bad.py | cat', shell=True, check=True)": BAD,
    "s.check_call(['python', 'bad.py'])": BAD,
    "s.Popen(['python', 'slow.py'])": ("code_error", "slow.py", 3),
    "m.get_context('fork').Pool(1).map(os.system, ['python bad.py'])": BAD,
    "p = m.get_context('fork').Process(target=work); p.start(); p.join()": IN_WORK,
    "p = m.get_context('forkserver').Process(target=work); p.start(); p.join()": IN_WORK,
    "p = m.Pool(1); p.apply_async(work); p.close(); p.join()": IN_WORK,
    "c.ProcessPoolExecutor(1).submit(work)": IN_WORK,
    "c.ThreadPoolExecutor(1).map(work, [1])": IN_WORK,
    "t.Thread(target=work).start()": IN_WORK,
    "os.wait() if os.fork() else work()": IN_WORK,
    "if os.system('python bad.py'): print('no')": OK,
    "status = os.system('python bad.py')\n    assert status": OK,
    "r = s.run(['python', 'bad.py'])\n    if r.returncode: print('no')": OK,
    "if s.run(['python', 'bad.py']).returncode: print('no')": OK,
    "try: s.run(['python', 'bad.py'], check=True)\n    except s.CalledProcessError: pass": OK,
    "ps = [s.Popen(['python', 'bad.py'])]\n    assert all(p.wait() for p in ps)": OK,
    "p = m.Process(target=work); p.start(); p.join()\n    assert p.exitcode": OK,
    "assert c.ThreadPoolExecutor(1).submit(work).exception()": OK,
    "try: s.run(['absent-tool'])\n    except OSError: pass": OK,
    "with m.Pool(2) as p: p.map(abs, [1, 2])": OK,
    "p = s.Popen(['python', 'forever.py']); p.terminate(); p.wait()": OK,
    "os.system('grep absent ok.py'); os.system('mkdir a; mkdir a')": OK,
    "import ctypes.util; ctypes.util.find_library('absent')": OK,
}

CELLS = {
    f"!python bad.py {QUIET}": True,
    "lines = !python bad.py": True,
    "%run bad.py": True,
    "%%bash\npython bad.py\necho done": True,
    "import os\nos.system('python bad.py');": True,
    "import subprocess\nsubprocess.Popen('sleep 1; python bad.py', shell=True);": True,
    "!python bad.py || true\n!grep absent ok.py\n!nvidia-smi": False,
    "%%bash\nif python bad.py; then :; fi": False,
}

R = {
    f"system('python bad.py {QUIET}')": BAD,
    "x <- system2('python', 'bad.py', stdout = TRUE)": BAD,
    "f <- function() {\n  1\n  stop('no')\n}\nf()": ("code_error", "main.R", 3),
    "x <- 1\nfor (i in 1:2) {\n  y <- 2\n  read.csv('absent.csv')\n}": ("missing_data", "main.R", 4),
    "x <- 1\nsource('part.R')": ("code_error", "part.R", 2),
    "x <- 1\ny <- )": ("code_error", "main.R", 2),
    "parallel::mclapply(1:2, function(n) stop('no'), mc.cores = 2)": ("code_error", "main.R", 1),
    "if (system('python bad.py') != 0) print('no')": OK,
    "s <- system('python bad.py')\nstopifnot(s == 1)": OK,
    "try(stop('no'))\ntryCatch(stop('no'), error = print)": OK,
}


def verdicts(ran, forms, name, text, command, extra=None):
    """Each form is a step of one run, in a folder of its own, which saves an install for each."""
    files = {}
    for number, form in enumerate(forms):
        own = HELPERS | (extra or {}) | {name: text(form)}
        files |= {f"{number}/{path}": content for path, content in own.items()}
    commands = tuple(f"cd {number}; {command}" for number in range(len(forms)))
    outcome = ran(files, commands=commands, imports=False, tests=False, limits=Limits(seconds=40))
    found = {}
    for form, step in zip(forms, outcome.steps, strict=True):
        failure = None if step.failure is None else outcome.failures[step.failure]
        found[form] = failure and (failure.mode, (failure.path or "").partition("/")[2], failure.line)
    return found


@pytest.mark.parametrize("shell", ["bash", "sh"])
def test_in_a_shell_script(ran, shell):
    # The shells differ only in their own messages and in how they start the last command.
    forms = {k: v for k, v in SHELL.items() if shell == "bash" or "absent" in k or "|| " in k}
    assert verdicts(ran, forms, "run.sh", lambda form: f"{form}\necho Done\n", f"{shell} run.sh") == forms


def test_in_python(ran):
    found = verdicts(ran, PYTHON, "main.py", lambda form: f"{IMPORTS}{WORK}    {form}\n", "python main.py")
    assert found == PYTHON


def test_in_r(ran):
    extra = {"part.R": "y <- 2\nundefined\n"}
    assert verdicts(ran, R, "main.R", lambda form: f"{form}\n", "Rscript main.R", extra) == R


def test_in_a_makefile(ran):
    program("make")
    forms = {"python bad.py | tee log": BAD, "python bad.py; true": BAD, "-python bad.py": OK}
    assert verdicts(ran, forms, "Makefile", lambda form: f"all:\n\t{form}\n", "make") == forms


def test_in_a_notebook(ran):
    notebooks = {f"n{number}.ipynb": {"cells": ["1", cell, "2"]} for number, cell in enumerate(CELLS)}
    outcome = ran(HELPERS | notebooks, only=tuple(notebooks), imports=False)
    failures = [None if step.failure is None else outcome.failures[step.failure] for step in outcome.steps]
    found = [failure and (failure.error, failure.cell, str(failure.raised_at)) for failure in failures]
    assert found == [("IndexError", 2, "bad.py:2") if crashes else None for crashes in CELLS.values()]


def test_on_every_back_end_with_the_line_that_started_it(backend):
    files = HELPERS | {"run.sh": f"python bad.py || true\npython slow.py {QUIET} &\n"}
    outcome = backend.run(backend.artifact(files), "--command=bash run.sh")
    (failure,) = [item for item in outcome["failures"] if item["probe"] == "execute"]
    assert (outcome["mode"], failure["path"], failure["line"]) == ("code_error", "slow.py", 3)
    assert (failure["command"], failure["started_at"]["line"]) == ("python slow.py", 2)
    assert "went on by its own choice after IndexError at bad.py:2" in str(outcome["environment"]["notes"])
