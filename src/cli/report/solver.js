// The rules of a layout, on its digits' values with 0 for an empty cell.

// The hardest classic puzzles take a few thousand. The limit keeps a key from ever feeling stuck.
const MAX_PLACEMENTS = 20000;

const sumOf = numbers => numbers.reduce((sum, number) => sum + number, 0);

// The cells of repeated digits, of regions of the wrong size, and of cages that miss their sums.
function conflicts(layout, digits) {
  const isRepeated = cell => digits[cell] && layout.peers[cell].some(peer => digits[peer] === digits[cell]);
  const misshapen = layout.regions.filter(region => region.length !== layout.size).flat();
  const missed = layout.cages.filter(cage => !cageOptions(layout, cage, digits)).flatMap(cage => cage.cells);
  return layout.cells.filter(cell => isRepeated(cell) || misshapen.includes(cell) || missed.includes(cell));
}

// A bit for each digit that may yet go in a cage, and bit 0 if its sum can be made at all.
function cageOptions(layout, { sum, cells }, digits) {
  const held = cells.map(cell => digits[cell]).filter(Boolean);
  const free = held.reduce((mask, digit) => mask & ~(1 << digit), (2 << layout.size) - 2);
  return summands(free, cells.length - held.length, sum - sumOf(held));
}

const knownSummands = new Map();

// The same, for any `count` different digits among the bits of `free`.
function summands(free, count, sum) {
  if (!count || !free || sum <= 0) return Number(!count && !sum);
  const key = (sum * 256 + count) * 2 ** 17 + free;
  if (!knownSummands.has(key)) {
    const digit = 31 - Math.clz32(free), rest = free ^ 1 << digit, others = summands(rest, count - 1, sum - digit);
    knownSummands.set(key, (others && others | 1 << digit) | summands(rest, count, sum));
  }
  return knownSummands.get(key);
}

// The shortest list of [cell, digit] of which one must be true, or null if the grid is full.
function fewestChoices(layout, digits) {
  const taken = layout.cells.map(cell => digits[cell] ? -1 : layout.peers[cell].reduce((mask, peer) => mask | 1 << digits[peer], 0));
  for (const cage of layout.cages) {
    const options = cageOptions(layout, cage, digits);
    for (const cell of cage.cells) taken[cell] |= ~options;
  }
  const isOpen = ([cell, digit]) => !(taken[cell] >> digit & 1);
  let fewest = null;
  const isForced = choices => {
    if (!fewest || choices.length < fewest.length) fewest = choices;
    return choices.length <= 1;
  };
  const forCell = cell => !digits[cell] && isForced(layout.steps.map(step => [cell, step + 1]).filter(isOpen));
  const forDigit = (unit, digit) =>
    unit.every(cell => digits[cell] !== digit) && isForced(unit.map(cell => [cell, digit]).filter(isOpen));
  if (!layout.cells.some(forCell)) layout.units.some(unit => layout.steps.some(step => forDigit(unit, step + 1)));
  return fewest;
}

// 0, 1, or 2 for several; null if it takes too long to tell.
function countSolutions(layout, givens) {
  if (conflicts(layout, givens).length) return 0;
  // A placement's cost grows with the cube of the side.
  const digits = [...givens], limit = MAX_PLACEMENTS * (9 / layout.size) ** 3;
  let found = 0, placements = 0;
  const search = () => {
    const choices = fewestChoices(layout, digits);
    if (!choices) found++;
    for (const [cell, digit] of choices ?? []) {
      if (found > 1 || ++placements > limit) return;
      digits[cell] = digit;
      search();
      digits[cell] = 0;
    }
  };
  search();
  return found < 2 && placements > limit ? null : found;
}

