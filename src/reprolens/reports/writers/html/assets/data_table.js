const MOST_ROWS_PRINTED = 1000;
const counted = (number) => number.toLocaleString("en");

// A stable counting sort: a column's codes are already in the order of its values.
function sorted(order, column, descending) {
  const blank = column.texts.length - 1;
  const rank = (row) => {
    const code = column.codes[row];
    return descending && code !== blank ? blank - 1 - code : code;
  };
  const starts = new Uint32Array(blank + 2);
  for (const row of order) starts[rank(row) + 1]++;
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  const result = new Uint32Array(order.length);
  for (const row of order) result[starts[rank(row)]++] = row;
  return result;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", "", part) : part));

// Not a <button>: a browser repeats a table's head on each printed page without the buttons in it.
function asButton(target, action) {
  Object.assign(target, { role: "button", tabIndex: 0 });
  target.addEventListener("click", action);
  target.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  });
}

class DataTable {
  constructor(root) {
    this.root = root;
    Object.assign(this, JSON.parse(this.one("script").textContent));
    this.controls = this.all("[name]");

    this.one(".filters").addEventListener("input", () => this.change({ page: 0 }));
    this.one("[name=rows]").addEventListener("input", () => this.change({ page: 0 }));
    this.one("[data-clear]").addEventListener("click", () => {
      for (const control of this.all(".filters [name]")) control.value = "";
      this.change({ page: 0 });
    });
    for (const button of this.all("[data-turn]")) {
      button.addEventListener("click", () => this.change({ page: this.page + Number(button.dataset.turn) }));
    }
    this.all("th span").forEach((title, at) => asButton(title, () => this.sortBy(at)));
    addEventListener("beforeprint", () => this.draw(0, MOST_ROWS_PRINTED));
    addEventListener("afterprint", () => this.show());
    addEventListener("pageshow", () => this.restore());
    this.one(".filters").hidden = false;
    this.one(".pager div").hidden = this.length <= this.page_length;
    this.restore();
  }

  one = (selector) => this.root.querySelector(selector);
  all = (selector) => [...this.root.querySelectorAll(selector)];

  // What the reader chose is kept in the history's entry, so that it survives Back and a reload.
  restore() {
    const saved = history.state?.[this.root.dataset.name] ?? { values: {}, sorts: [], page: 0, open: [] };
    for (const control of this.controls) control.value = saved.values[control.name] ?? control.value;
    Object.assign(this, { sorts: saved.sorts, page: saved.page, open: new Set(saved.open) });
    this.order = new Uint32Array(this.length).map((_, row) => row);
    for (const [at, descending] of this.sorts) this.order = sorted(this.order, this.columns[at], descending);
    this.show();
  }

  save() {
    const values = Object.fromEntries(this.controls.map((control) => [control.name, control.value]));
    const saved = { values, sorts: this.sorts, page: this.page, open: [...this.open] };
    history.replaceState({ ...history.state, [this.root.dataset.name]: saved }, "");
  }

  change(changes) {
    Object.assign(this, changes);
    this.show();
    this.save();
  }

  sortBy(at) {
    const [last, wasDescending] = this.sorts.at(-1) ?? [];
    const descending = last === at && !wasDescending;
    const sorts = [...this.sorts.filter(([other]) => other !== at), [at, descending]];
    this.change({ sorts, order: sorted(this.order, this.columns[at], descending), page: 0 });
  }

  show() {
    const words = this.one("[type=search]").value.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = [
      ...this.all("select[data-column]").map((select) => this.choiceTest(select)),
      ...this.all("fieldset").map((fieldset) => this.rangeTest(fieldset)),
      ...words.map((word) => this.wordTest(word)),
    ];
    this.matching = tests.filter(Boolean).reduce((rows, test) => rows.filter(test), this.order);

    const [sortedBy, descending] = this.sorts.at(-1) ?? [];
    this.all("th").forEach((heading, at) => {
      heading.ariaSort = at !== sortedBy ? null : descending ? "descending" : "ascending";
    });
    const pageLength = Number(this.one("[name=rows]").value);
    const last = Math.max(Math.ceil(this.matching.length / pageLength) - 1, 0);
    this.page = Math.min(Math.max(this.page, 0), last);
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    const [previous, next] = this.all("[data-turn]");
    previous.ariaDisabled = this.page === 0;
    next.ariaDisabled = this.page === last;
    this.draw(this.page * pageLength, pageLength);
  }

  choiceTest(select) {
    if (!select.value) return null;
    const { codes, choices } = this.columns[select.dataset.column];
    const chosen = new Set(choices[select.value]);
    return (row) => chosen.has(codes[row]);
  }

  rangeTest(fieldset) {
    const [from, to] = [...fieldset.elements].map((input) => input.valueAsNumber);
    if (Number.isNaN(from) && Number.isNaN(to)) return null;
    const { codes, numbers } = this.columns[fieldset.dataset.column];
    const within = numbers.map((number) => !(number < from || number > to));
    return (row) => within[codes[row]];
  }

  wordTest(word) {
    const found = this.columns
      .filter((column) => column.kind !== "number")
      .map((column) => {
        column.lowered ??= column.texts.map((text) => text.toLowerCase());
        return { codes: column.codes, has: column.lowered.map((text) => text.includes(word)) };
      })
      .filter(({ has }) => has.includes(true));
    return (row) => found.some(({ codes, has }) => has[codes[row]]);
  }

  draw(start, count) {
    const rows = [...this.matching.subarray(start, start + count)];
    const lines = rows.flatMap((row) => [this.line(row), ...(this.open.has(row) ? [this.detail(row)] : [])]);
    this.one("tbody").replaceChildren(...lines);
    const total = this.matching.length;
    const filtered = total < this.length ? ` that match, from ${counted(this.length)}` : "";
    this.one(".pager [role=status]").textContent = total
      ? `${counted(start + 1)} to ${counted(start + rows.length)} of ${counted(total)}${filtered}`
      : "Nothing matches.";
  }

  line(row) {
    const line = document.createElement("tr");
    for (const { title, kind, texts, codes, tones } of this.columns) {
      const tone = tones[codes[row]];
      const cell = element("td", tone ? `${kind} dotted ${tone}` : kind);
      cell.textContent = texts[codes[row]];
      cell.dataset.title = title;
      line.append(cell);
    }
    if (this.details[row]) {
      const opener = element("span", "", line.firstChild.textContent);
      opener.ariaExpanded = this.open.has(row);
      asButton(opener, () => {
        if (this.open.delete(row)) line.nextSibling.remove();
        else {
          this.open.add(row);
          line.after(this.detail(row));
        }
        opener.ariaExpanded = this.open.has(row);
        this.save();
      });
      line.firstChild.replaceChildren(opener);
    }
    return line;
  }

  detail(row) {
    const [answers, findings, note] = this.details[row];
    const texts = (codes) => codes.map((code) => this.phrases[code]);
    const answer = ([question, ...lines]) =>
      element("div", "", element("dt", "", question), element("dd", "", ...lines.map((line) => element("p", "", ...prose(line)))));
    const finding = ([tone, label, place, message, fix]) =>
      element(
        "div",
        "finding",
        element("p", "finding-head", element("span", `status ${tone}`, label), element("code", "", place)),
        element("p", "", ...prose(message)),
        element("p", "", element("b", "strong good", "Fix: "), ...prose(fix)),
      );
    const parts = [element("dl", "answers", ...answers.map(texts).map(answer)), ...findings.map(texts).map(finding)];
    const cell = element("td", "", element("div", "stack", ...parts, element("p", "faint", this.phrases[note])));
    cell.colSpan = this.columns.length;
    return element("tr", "detail", cell);
  }
}

for (const root of document.querySelectorAll(".data-table")) new DataTable(root);
