- name: fortran
  files: {README.md: "# Solver\n", solve.f90: "program p\nend program\n"}
  forecast: [unknown]
- name: no-code
  files: {README.md: "# Solver\n"}
  forecast: [unknown]
- name: only-notebook-cannot-be-opened
  files: {a.ipynb: ""}
  forecast: [unknown, code_error]
- name: one-of-two-notebooks-cannot-be-opened
  files: {a.ipynb: "{\"cells\": [", b.ipynb: {cells: ["print(1)"]}}
  forecast: [unknown, code_error]
- name: helper-beside-unread-code
  files: {count.py: "print(1)\n", solve.c: "int main(void) {\n  return 0;\n}\n"}
  forecast: [unknown]
- name: fault-in-the-code-that-was-read
  files: {plot.py: "open('absent.csv')\n", solve.c: "int main(void) {\n  return 0;\n}\n"}
  forecast: [missing_data]
- name: control-unread-code-that-the-plan-leaves-alone
  files: {README.md: "```sh\npython fit.py\n```\n", fit.py: "print(1)\n", old/solve.c: "int main(void) {\n  return 0;\n}\n"}
  forecast: [success]
- name: control-script-of-a-web-page
  files: {fit.py: "print(1)\n", docs/page.js: "document.title = 'A page about the tides';\n"}
  forecast: [success]
