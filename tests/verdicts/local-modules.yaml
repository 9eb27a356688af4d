- name: sibling-module-is-no-package
  files: {flow/__init__.py: "", flow/main.py: "if __name__ == '__main__':\n    from parse import LIMIT\n    print(LIMIT)\n", flow/parse.py: "LIMIT = 3\n", requirements.txt: "six\n"}
  clean: true
- name: local-folder-is-no-package
  files: {datasets/fish.py: "N = 1\n", fit.py: "from datasets.fish import N\nprint(N)\n"}
  clean: true
- name: module-taken-from-a-local-folder
  files: {datasets/fish.py: "N = 1\n", fit.py: "from datasets import fish\nprint(fish.N)\n"}
  clean: true
- name: control-folder-of-data-is-no-module
  files: {datasets/fish.csv: "n\n1\n", fit.py: "from datasets import load_dataset\nload_dataset('fish')\n"}
  at: ["fit.py:1"]
- name: control-local-folder-lacks-what-is-asked-for
  files: {datasets/fetch.py: "N = 1\n", fit.py: "from datasets import load_dataset\nload_dataset('fish')\n"}
  at: ["fit.py:1"]
