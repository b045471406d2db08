// What the reviewer has stated about each grid. It is kept in the browser, and saved as a file.

const digitsOf = text => [...text].map(symbol => parseInt(symbol, 17) || 0);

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

  get size() {
    return Math.sqrt(this.target.givens.length);
  }

  // The fields of the layout that were changed here. `cages` lists them all.
  get edits() {
    return this.statement?.edits ?? {};
  }

  // The givens and entries as they now stand.
  get grids() {
    const { set, enter } = this.stated, name = cell => cellName(cell, this.size);
    const apply = (text, changes) => digitsOf(text).map((digit, cell) => name(cell) in changes ? changes[name(cell)] ?? 0 : digit);
    return { givens: apply(this.target.givens, set), entries: apply(this.target.entries, enter) };
  }

  write(cell, digit, isEntry) {
    const { set, enter } = this.stated, name = cellName(cell, this.size);
    this.store({
      ...this.stated,
      set: { ...set, [name]: isEntry ? null : digit || null },
      enter: { ...enter, [name]: isEntry ? digit || null : null },
      confirm: false,
      discard: false,
    });
  }

  edit(fields) {
    this.store({ ...this.stated, edits: { ...this.edits, ...fields }, confirm: false, discard: false });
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
    if (!this.statement) return "";
    const { source, page, grid, symbols } = this.target, { edits, set, enter, ...rest } = this.statement;
    const printed = digit => symbols && digit && symbols[digit - 1] !== String(digit) ? symbols[digit - 1] : digit;
    const spelt = digits => Object.fromEntries(Object.entries(digits).map(([name, digit]) => [name, printed(digit)]));
    return JSON.stringify({ schema: 1, source, page, grid, set: spelt(set), enter: spelt(enter), ...rest, ...this.#layoutFields() }) + "\n";
  }

  // A first cage of every cell, with a sum of 0, clears those that were read.
  #layoutFields() {
    const { regions, cages, rules } = this.edits, cells = upTo(this.size ** 2).map(cell => cellName(cell, this.size));
    return {
      ...(regions && { regions }),
      ...(cages && { cages: [{ sum: 0, cells }, ...cages], sums: {} }),
      ...(rules && { diagonal: rules.includes("diagonal"), windoku: rules.includes("windoku") }),
    };
  }
}

