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

class DataTable {
  constructor(element) {
    this.element = element;
    const { columns, length } = JSON.parse(this.one("script").textContent);
    this.columns = columns;
    this.order = this.matching = new Uint32Array(length).map((_, row) => row);
    this.page = 0;

    this.one(".filters").addEventListener("input", () => this.filter());
    this.one("[data-clear]").addEventListener("click", () => this.clear());
    this.one("[data-length]").addEventListener("input", () => this.turnTo(0));
    for (const button of this.all("[data-turn]")) {
      button.addEventListener("click", () => this.turnTo(this.page + Number(button.dataset.turn)));
    }
    this.all("th button").forEach((button, at) => {
      button.disabled = false;
      button.addEventListener("click", () => this.sort(button.parentElement, columns[at]));
    });
    addEventListener("beforeprint", () => this.draw(0, MOST_ROWS_PRINTED));
    addEventListener("afterprint", () => this.turnTo(this.page));
    this.one(".filters").hidden = false;
    this.one(".pager div").hidden = length <= this.pageLength;
    this.filter();
  }

  one = (selector) => this.element.querySelector(selector);
  all = (selector) => [...this.element.querySelectorAll(selector)];

  get pageLength() {
    return Number(this.one("[data-length]").value);
  }

  sort(heading, column) {
    const descending = heading.getAttribute("aria-sort") === "ascending";
    for (const other of this.all("th")) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    this.order = sorted(this.order, column, descending);
    this.filter();
  }

  clear() {
    for (const input of this.all(".filters input")) input.value = "";
    for (const select of this.all(".filters select")) select.selectedIndex = 0;
    this.filter();
  }

  filter() {
    const words = this.one("[type=search]").value.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = [
      ...this.all("select[data-column]").map((select) => this.choiceTest(select)),
      ...this.all("fieldset").map((fieldset) => this.rangeTest(fieldset)),
      ...words.map((word) => this.wordTest(word)),
    ];
    this.matching = tests.filter(Boolean).reduce((rows, test) => rows.filter(test), this.order);
    this.turnTo(0);
  }

  choiceTest(select) {
    if (!select.selectedIndex) return null;
    const { codes } = this.columns[select.dataset.column];
    const chosen = new Set(select.value.split(" ").map(Number));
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

  turnTo(page) {
    const last = Math.max(Math.ceil(this.matching.length / this.pageLength) - 1, 0);
    this.page = Math.min(Math.max(page, 0), last);
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    const [previous, next] = this.all("[data-turn]");
    previous.setAttribute("aria-disabled", this.page === 0);
    next.setAttribute("aria-disabled", this.page === last);
    this.draw(this.page * this.pageLength, this.pageLength);
  }

  draw(start, count) {
    const rows = this.matching.subarray(start, start + count);
    this.one("tbody").replaceChildren(...Array.from(rows, (row) => this.line(row)));
    const total = this.matching.length;
    const filtered = total < this.order.length ? ` that match, from ${counted(this.order.length)}` : "";
    this.one("[role=status]").textContent = total
      ? `${counted(start + 1)} to ${counted(start + rows.length)} of ${counted(total)}${filtered}`
      : "Nothing matches.";
  }

  line(row) {
    const line = document.createElement("tr");
    for (const { kind, texts, codes, tones } of this.columns) {
      const cell = line.insertCell();
      const tone = tones[codes[row]];
      cell.className = tone ? `${kind} dotted ${tone}` : kind;
      cell.textContent = texts[codes[row]];
    }
    return line;
  }
}

for (const element of document.querySelectorAll(".data-table")) new DataTable(element);
