// A puzzle's layout, from its fields in a record. A cell is its place in reading order, from 0.

const upTo = count => [...Array(count).keys()];
const cellName = (cell, size) => `r${Math.floor(cell / size) + 1}c${cell % size + 1}`;

class Layout {
  constructor(fields) {
    const { size, rules, regions, cages } = fields;
    Object.assign(this, { fields, size, rules, steps: upTo(size), cells: upTo(size * size), regionOf: [...regions] });
    const named = new Map(this.cells.map(cell => [this.name(cell), cell]));
    this.cages = cages.map(({ sum, cells }) => ({ sum, cells: cells.map(name => named.get(name)).sort((a, b) => a - b) }));
    this.cageOf = this.cells.map(cell => this.cages.find(cage => cage.cells.includes(cell)));
    this.regions = [...new Set(regions)].map(letter => this.cells.filter(cell => regions[cell] === letter));

    const line = (first, stride) => this.steps.map(step => first + step * stride);
    const window = first => this.steps.map(step => first + Math.floor(step / 3) * size + step % 3);
    this.shaded = [
      ...(rules.includes("diagonal") ? [line(0, size + 1), line(size - 1, size - 1)] : []),
      ...(rules.includes("windoku") ? [10, 14, 46, 50].map(window) : []),
    ];
    this.units = [...this.steps.flatMap(step => [line(step * size, 1), line(step, size)]), ...this.regions, ...this.shaded];
    const groups = [...this.units, ...this.cages.map(cage => cage.cells)];
    this.peers = this.cells.map(cell => [...new Set(groups.filter(group => group.includes(cell)).flat())].filter(peer => peer !== cell));
  }

  get isClassic() {
    return this.size === 9 && !this.rules.length;
  }

  get isIrregular() {
    return this.cages.length > 0 || this.rules.includes("jigsaw");
  }

  name(cell) {
    return cellName(cell, this.size);
  }

  // Above, right, below and left; -1 outside the grid.
  neighbours(cell) {
    const row = Math.floor(cell / this.size), column = cell % this.size, last = this.size - 1;
    return [row ? cell - this.size : -1, column < last ? cell + 1 : -1, row < last ? cell + this.size : -1, column ? cell - 1 : -1];
  }

  // Each of the next three returns the fields that change, or null if it cannot be done.

  inRegionOf(cell, other) {
    const regions = this.regionOf.with(cell, this.regionOf[other]);
    return new Set(regions).size === this.size ? { regions: regions.join("") } : null;
  }

  // A cell that is sent to its own cage leaves it.
  inCageOf(cell, other) {
    const joined = cell === other ? null : this.cageOf[other];
    if (joined === undefined) return null;
    const moved = cage => [...cage.cells.filter(each => each !== cell), ...(cage === joined ? [cell] : [])];
    return this.#withCages(this.cages.map(cage => ({ sum: cage.sum, cells: moved(cage) })));
  }

  // A cell that has no cage gets its own.
  withSum(cell, sum) {
    if (!Number.isInteger(sum) || sum < 1 || sum > this.size * (this.size + 1) / 2) return null;
    const cage = this.cageOf[cell] ?? { cells: [cell] };
    return this.#withCages([...this.cages.filter(each => each !== cage), { sum, cells: cage.cells }]);
  }

  #withCages(cages) {
    return { cages: cages.filter(cage => cage.cells.length).map(({ sum, cells }) => ({ sum, cells: cells.map(cell => this.name(cell)) })) };
  }
}

