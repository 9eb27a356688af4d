# `fix` changes no result, and a plain `run` goes on to the repaired copy.
- name: path-is-also-a-label
  files: {control.csv: "1\n", main.py: "name = 'Control.csv'\nx = open(name).read()\nsign = 1 if name.startswith('Control') else -1\nassert sign == 1\n"}
  keeps: {main.py: "name = 'Control.csv'"}
  repaired: success
- name: shortened-path-loses-its-label
  files: {data/scores.csv: "1\n", main.py: "path = '/home/me/study/test/data/scores.csv'\nsplit = 'test' if 'test' in path else 'train'\nprint(split, open(path).read())\n"}
  keeps: {main.py: "/study/test/"}
- name: setwd-is-repaired
  files: {a.R: "setwd('~/Dropbox/paper')\nprint(read.csv('d.csv'))\n", d.csv: "x\n1\n"}
  failed_at: "a.R:1"
  repaired: success
