// What the reviewer has stated about each grid. It is kept in the browser, and saved as a file.

const cellName = cell => `r${Math.floor(cell / 9) + 1}c${cell % 9 + 1}`;
const digitsOf = text => [...text].map(symbol => Number(symbol) || 0);

class Work {
  // Set if the browser would not keep something.
  static isVolatile = false;

  constructor(target) {
    this.target = target;
    this.key = "sudolens review 1 " + JSON.stringify(target);
    try {
      this.statement = JSON.parse(localStorage.getItem(this.key));
    } catch {
      this.statement = null;
    }
  }

  // With nothing stated here, what an earlier round stated holds.
  get stated() {
    return this.statement ?? { set: {}, enter: {}, confirm: false, ...this.target.stated, discard: false };
  }

  get isDecided() {
    return Boolean(this.statement?.confirm || this.statement?.discard);
  }

  get outcome() {
    if (!this.statement) return "";
    return this.statement.discard ? "discarded" : this.statement.confirm ? "confirmed" : "edited";
  }

  // The givens and entries as they now stand.
  get grids() {
    const { set, enter } = this.stated;
    const apply = (text, changes) => digitsOf(text).map((digit, cell) => cellName(cell) in changes ? changes[cellName(cell)] ?? 0 : digit);
    return { givens: apply(this.target.givens, set), entries: apply(this.target.entries, enter) };
  }

  write(cell, digit, isEntry) {
    const { set, enter } = this.stated, name = cellName(cell);
    this.store({
      set: { ...set, [name]: isEntry ? null : digit || null },
      enter: { ...enter, [name]: isEntry ? digit || null : null },
      confirm: false,
      discard: false,
    });
  }

  decide(confirm) {
    this.store({ ...this.stated, confirm, discard: !confirm });
  }

  store(statement) {
    this.statement = statement;
    try {
      if (statement) localStorage.setItem(this.key, JSON.stringify(statement));
      else localStorage.removeItem(this.key);
    } catch {
      Work.isVolatile = true;
    }
  }

  get line() {
    const { source, page, grid } = this.target;
    return this.statement ? JSON.stringify({ schema: 1, source, page, grid, ...this.statement }) + "\n" : "";
  }
}

