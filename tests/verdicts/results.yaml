# Whether the results came out, and which step makes each figure and table.
- name: shipped-table-is-overwritten
  files:
    README.md: "This regenerates Table 1, results/table1.csv.\n\n```\npython run.py\n```\n"
    results/table1.csv: "model,acc\nours,0.95\n"
    run.py: "open('results/table1.csv', 'w').write('model,acc\\nours,%.2f\\n' % (3 / 25))\n"
  results: [differs]
  exhibits: {Table 1: run.py}
- name: readme-table-against-what-is-printed
  files:
    README.md: "| Data set | Accuracy |\n|---|---|\n| tides | 81.4 |\n| winds | 79.2 |\n\n```sh\npython train.py\n```\n"
    train.py: "print('tides accuracy:', 35 / 43)\nprint('winds accuracy:', 30 / 49)\n"
  results: [partly]
  claims: {"81.4": confirmed, "79.2": contradicted}
- name: shipped-results-are-only-copied-and-shown
  files:
    README.md: "The accuracy is 81.4%.\n\n```sh\nbash run.sh\n```\n"
    expected/scores.txt: "accuracy 0.8139\n"
    run.sh: "mkdir -p results\ncp expected/scores.txt results/\ncat results/scores.txt\n"
  results: [not_checked]
  claims: {"81.4": not_found}
- name: exhibits-by-the-readmes-table
  files:
    README.md: "| Exhibit | Script |\n|---|---|\n| Fig. 2 | `tides.py` |\n| Tables 1-2 | code/winds.R |\n"
    tides.py: "print(1)\n"
    code/winds.R: "print(1)\n"
  exhibits: {Figure 2: tides.py, Table 1: code/winds.R, Table 2: code/winds.R}
- name: exhibits-by-headings-and-comments
  files:
    README.md: "## Figure 4\n\n```\npython a.py\n```\n\n## More\n\n```\n# Table S1\npython b.py\n```\n"
    a.py: "print(1)\n"
    b.py: "print(1)\n"
  exhibits: {Figure 4: a.py, Table S1: b.py}
- name: exhibits-by-the-article-whatever-the-files-are-called
  files:
    paper/main.tex: |
      \begin{document}
      % \begin{figure}\caption{Dropped}\end{figure}
      \begin{figure}\includegraphics[width=5cm]{figs/fig7}\caption{Tides}\end{figure}
      \input{more}
      \end{document}
    paper/more.tex: '\begin{table}\caption{Fit}\input{../out/fit}\end{table}'
    a.py: "import matplotlib.pyplot as plt\nname = 'fig7'\nplt.savefig(f'out/{name}.pdf')\n"
    b.py: "open('out/fit.tex', 'w').write('')\n"
    fig1.py: "print(1)\n"
  exhibits: {Figure 1: a.py, Table 1: b.py}
- name: exhibits-by-names
  files: {make_figure_3.py: "print(1)\n", all.py: "open('table2.csv', 'w').write('')\n"}
  exhibits: {Figure 3: make_figure_3.py, Table 2: all.py}
