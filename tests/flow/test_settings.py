"""Settings files are read with the step that loads them."""

import pytest

FILES = {
    "s.yaml": "data:\n  file: a.csv\n  resume: null\nseed: 1\n",
    "s.json": '{"data": {"file": "a.csv", "resume": null}, "seed": 1}',
    "s.toml": "seed = 1\n[data]\nfile = 'a.csv'\n",
    "s.ini": "[data]\nFile = a.csv\n",
}
LOADS = [
    "import yaml\nwith open('s.yaml') as f:\n    c = yaml.load(f, Loader=yaml.FullLoader)",
    "import yaml, pathlib\nc = yaml.safe_load(pathlib.Path('s.yaml').read_text())",
    "import json\nc = json.loads(open('s.json').read())",
    "import tomllib\nc = tomllib.load(open('s.toml', 'rb'))",
    "import configparser\nc = configparser.ConfigParser()\nc.read('s.ini')",
    "from omegaconf import OmegaConf\nc = OmegaConf.load('s.yaml')",
    "import yaml, easydict\nc = easydict.EasyDict(yaml.safe_load(open('s.yaml')))",
]


@pytest.mark.parametrize("load", LOADS)
def test_values_and_absent_keys(follow, load):
    followed = follow("python fit.py", f"{load}\nopen(c['data']['file'])\nc['data']['layers']\n", FILES)
    assert (followed.opened, followed.faults) == (["a.csv"], [("no-key", "layers")])


@pytest.mark.parametrize(
    "use",
    [
        "c.get('layers')",
        "if 'layers' in c: c['layers']",
        "c.setdefault('layers', 2); c['layers']",
        "c = {'layers': 2, **c}; c['layers']",
        "c.update(eval(__import__('os').getenv('MORE'))); c['layers']",
        "if c['data']['resume']: c['layers']",
        "try: c['layers']\nexcept KeyError: pass",
        "import mmengine; mmengine.merge_into(c); c['layers']",
        "def fill(c, more):\n    for k, v in more.items():\n        if isinstance(v, dict): fill(c[k], v)\n"
        "        else: c[k] = v\nfill(c, {'data': {'layers': 2}}); c['data']['layers']",
    ],
)
def test_a_key_that_is_optional_or_added_is_no_fault(follow, use):
    assert follow("python fit.py", f"{LOADS[0]}\n{use}\n", FILES).faults == []


@pytest.mark.parametrize(
    ("text", "faults"), [('{"a": 1,}', [("bad-settings", "s.json")]), ('{"a": NaN}', []), ("", [])]
)
def test_settings_that_do_not_parse(follow, text, faults):
    assert follow("python fit.py", LOADS[2], {"s.json": text}).faults == faults


def test_a_file_that_the_step_rewrites_is_not_trusted(follow):
    assert follow("python fit.py", f"open('s.yaml', 'w')\n{LOADS[0]}\nc['layers']\n", FILES).faults == []


def test_omegaconf_merges_the_command_line(follow):
    code = (
        "from omegaconf import OmegaConf as O\nc = O.merge(O.load('s.yaml'), O.from_cli())\nopen(c.data.file)"
    )
    assert follow("python fit.py data.file=b.csv", code, FILES).opened == ["b.csv"]


HYDRA = """
import hydra
@hydra.main(config_path='conf', config_name='main', version_base=None)
def main(c):
    open(c.data.file)
    print(c.data.size)
main()
"""
CONF = {
    "conf/main.yaml": "defaults:\n  - data: tides\n  - override hydra/help: none\n  - _self_\nroot: raw\n",
    "conf/data/tides.yaml": "file: ${root}/tides.csv\nsize: 1\n",
    "conf/data/winds.yaml": "file: winds.csv\n",
}


@pytest.mark.parametrize(
    ("words", "opened", "faults"),
    [
        ("", ["raw/tides.csv"], []),
        ("root=in +extra=1", ["in/tides.csv"], []),
        ("data=winds", ["winds.csv"], [("no-key", "size")]),
        ("data=winds +data.size=2", ["winds.csv"], []),
        ("data=waves", [], [("bad-value", "data=waves")]),
        ("data.sise=2", ["raw/tides.csv"], [("unknown-flag", "data.sise")]),
    ],
)
def test_hydra(follow, words, opened, faults):
    followed = follow(f"python fit.py {words}", HYDRA, CONF)
    assert (followed.opened, followed.faults) == (opened, faults)


def test_hydra_settings_that_include_each_other_end(follow):
    conf = {"conf/main.yaml": "defaults: [other, other]\n", "conf/other.yaml": "defaults: [main, main]\n"}
    followed = follow("python fit.py", HYDRA, conf)
    assert followed.faults == []
    assert "include each other" in followed.left[0]


def test_a_loader_of_settings_that_include_each_other_ends(follow):
    code = """
    import yaml
    def load(path):
        c = yaml.safe_load(open(path))
        if 'base' in c:
            c = {**load(c['base']), **c}
        return c
    load('a.yaml')['layers']
    """
    followed = follow("python fit.py", code, {"a.yaml": "base: b.yaml\n", "b.yaml": "base: a.yaml\n"})
    assert followed.faults == []
    assert "calls itself" in followed.left[0]
