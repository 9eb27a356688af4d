"""Made-up inputs of any size, drawn from a seed. Each maker writes one into a folder and returns its path."""

import csv
import json
import textwrap
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from random import Random

from reprolens import load_paper_rubric, load_rubric

PACKAGES = ("numpy", "pandas", "scipy", "matplotlib", "seaborn", "statsmodels", "xarray", "networkx")
FAILURES = ("install_dep", "missing_module", "missing_data", "code_error")
CELLS = (
    "table{n} = pd.read_csv('data/site{site}.csv')\ntable{n} = table{n}.dropna().sort_values('hour')",
    "def smooth{n}(values, width={site}):\n"
    '    """A moving mean."""\n'
    "    return [sum(values[at : at + width]) / (width + 1) for at in range(len(values))]",
    "for name in ['low', 'high']:\n"
    "    figure, axes = plt.subplots(figsize=(6, {site}))\n"
    "    axes.plot(np.random.normal(size={n}), label=name)\n"
    "    figure.savefig(os.path.join('figures', f'{{name}}{n}.png'))",
    "# Fit, then keep the weights.\nweights{n} = np.linalg.lstsq(np.eye({n}), np.ones({n}))[0]\n"
    "np.save('results/weights{n}.npy', weights{n})",
    "try:\n    with open('notes{site}.json') as file:\n        notes{n} = json.load(file)\n"
    "except OSError as error:\n    print(error)",
)
SENTENCES = (
    "We train the model for {n} epochs with a learning rate of 0.0{n} and a batch size of {n}.",
    "Earlier work [{n}] treats the tide as a sum of waves, which fails when the record is short.",
    "Table {n} compares the error of our method with that of the three baselines on each data set.",
    "The bound follows from Lemma {n}, since every term of the sum is positive and at most one.",
    "We use {n}% of the records for training and hold out the rest for testing.",
    "It is not known whether the same holds for harbours with a narrow mouth or a shallow floor.",
    "The readings of {n} gauges are public, and were normalised before any model saw them.",
)


def artifact(folder: Path, files: int, chance: Random) -> Path:
    """A third are notebooks with saved figures, and the rest scripts. Each has 30 cells' worth of code."""
    _write(folder / "README.md", f"# Study {chance.random()}\n\n## Usage\n\n    python code/step1.py\n")
    _write(folder / "requirements.txt", "\n".join(chance.sample(PACKAGES, 5)) + "\n")
    for number in range(files):
        cells = ["import json, os\nimport numpy as np, pandas as pd\nimport matplotlib.pyplot as plt"]
        cells += [chance.choice(CELLS).format(n=n, site=chance.randrange(files + 1)) for n in range(1, 30)]
        _write(folder / f"data/site{number}.csv", "hour,level\n0,1.5\n")
        if number % 3:
            _write(folder / f"code/step{number}.py", "\n\n".join(cells) + "\n")
        else:
            _write(folder / f"analysis{number}.ipynb", _notebook(cells, chance))
    return folder


def _notebook(sources: list[str], chance: Random) -> str:
    def figure() -> dict[str, object]:
        picture = b64encode(chance.randbytes(10_000)).decode()
        return {"output_type": "display_data", "metadata": {}, "data": {"image/png": picture}}

    cells = [
        {
            "cell_type": "code",
            "metadata": {},
            "execution_count": count,
            "source": source.splitlines(keepends=True),
            "outputs": [figure()] if "plot(" in source else [],
        }
        for count, source in enumerate(sources, 1)
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}, indent=1)


def runnable(folder: Path, scripts: int, chance: Random, data: str = "levels.csv") -> Path:
    """It needs the standard library alone, so that the time is reprolens's own and not an installer's."""
    _write(folder / "levels.csv", "".join(f"{chance.random()}\n" for _ in range(100)))
    for number in range(scripts):
        code = f"import statistics\n\nprint({number} + statistics.mean(map(float, open({data!r}))))\n"
        _write(folder / f"step{number}.py", code)
    return folder


def repairable(folder: Path, scripts: int, chance: Random) -> Path:
    return runnable(folder, scripts, chance, data="Levels.csv")


def deposits(folder: Path, count: int, chance: Random) -> Path:
    for number in range(count):
        artifact(folder / f"deposit{number}", 2, chance)
    return folder


def runnable_deposits(folder: Path, count: int, chance: Random) -> Path:
    for number in range(count):
        runnable(folder / f"deposit{number}", 1, chance)
    return folder


def paper(folder: Path, pages: int, chance: Random) -> Path:
    """A PDF in two columns, with about 900 words a page."""
    kids = " ".join(f"{3 + 2 * page} 0 R" for page in range(pages))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {pages}>>"]
    for page in range(pages):
        text = " ".join(chance.choice(SENTENCES).format(n=chance.randrange(1, 99)) for _ in range(55))
        stream = "\n".join(
            f"BT /F 9 Tf {55 + 260 * (at // 55)} {730 - 12 * (at % 55)} Td ({line}) Tj ET"
            for at, line in enumerate(textwrap.wrap(text, 52))
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {4 + 2 * page} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return _write(folder / "paper.pdf", body + index + end)


def ratings(folder: Path, papers: int, chance: Random) -> Path:
    """Uniform levels, and an outcome that goes with them loosely."""
    criteria = load_paper_rubric().criteria

    def row() -> list[int]:
        levels = [chance.randint(0, rule.max) for rule in criteria.values()]
        return [*levels, int(sum(levels) + chance.gauss(0, 3) > 8)]

    return _table(folder, [*criteria, "reproduced"], (row() for _ in range(papers)))


def scores(folder: Path, artifacts: int, chance: Random) -> Path:
    """Nearly every artifact has a score of its own, which is the slowest case."""
    metrics = load_rubric().metrics

    def row() -> list[object]:
        care = chance.gauss()
        values = [round(min(max(chance.gauss(45 + 15 * care, 35), 0), 100), 2) for _ in metrics]
        return [*values, "success" if chance.gauss(care, 2) > 1 else chance.choice(FAILURES)]

    return _table(folder, [*metrics, "failure_mode"], (row() for _ in range(artifacts)))


def factors(folder: Path, rows: int, chance: Random) -> Path:
    """Ten binary and ten continuous features. A noisy label makes the forest's trees as large as they get."""

    def row() -> list[float]:
        flags, amounts = chance.choices((0, 1), k=10), [round(chance.gauss(), 3) for _ in range(10)]
        return [*flags, *amounts, int(chance.gauss(flags[0] + amounts[0] / 2, 1.8) > 1)]

    header = [f"{kind}_{at}" for kind in ("has", "amount") for at in range(10)]
    return _table(folder, [*header, "reproduced"], (row() for _ in range(rows)))


def _table(folder: Path, header: list[str], rows: Iterable[Iterable[object]]) -> Path:
    with _write(folder / "table.csv", "").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", *header])
        writer.writerows([f"P{at}", *row] for at, row in enumerate(rows))
    return folder / "table.csv"


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, newline="")
    return path
