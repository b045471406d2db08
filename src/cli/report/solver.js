// The rules of sudoku, on 81 digits with 0 for an empty cell.

const CELLS = [...Array(81).keys()];
const NINE = CELLS.slice(0, 9);
const UNITS = NINE.flatMap(unit => [
  NINE.map(step => unit * 9 + step),
  NINE.map(step => step * 9 + unit),
  NINE.map(step => (unit - unit % 3 + Math.floor(step / 3)) * 9 + unit % 3 * 3 + step % 3),
]);
const PEERS = CELLS.map(cell => UNITS.filter(unit => unit.includes(cell)).flat().filter(peer => peer !== cell));
// The hardest puzzles take a few thousand. The limit keeps a key from ever feeling stuck.
const MAX_PLACEMENTS = 20000;

function conflicts(digits) {
  return CELLS.filter(cell => digits[cell] && PEERS[cell].some(peer => digits[peer] === digits[cell]));
}

// The shortest list of [cell, digit] of which one must be true, or null if the grid is full.
function fewestChoices(digits) {
  const taken = CELLS.map(cell => digits[cell] ? -1 : PEERS[cell].reduce((mask, peer) => mask | 1 << digits[peer], 0));
  const isOpen = ([cell, digit]) => !(taken[cell] >> digit & 1);
  let fewest = null;
  const isForced = choices => {
    if (!fewest || choices.length < fewest.length) fewest = choices;
    return choices.length <= 1;
  };
  const forCell = cell => !digits[cell] && isForced(NINE.map(step => [cell, step + 1]).filter(isOpen));
  const forDigit = (unit, digit) =>
    unit.every(cell => digits[cell] !== digit) && isForced(unit.map(cell => [cell, digit]).filter(isOpen));
  if (!CELLS.some(forCell)) UNITS.some(unit => NINE.some(step => forDigit(unit, step + 1)));
  return fewest;
}

// 0, 1, or 2 for several; null if it takes too long to tell.
function countSolutions(givens) {
  if (conflicts(givens).length) return 0;
  const digits = [...givens];
  let found = 0, placements = 0;
  const search = () => {
    const choices = fewestChoices(digits);
    if (!choices) found++;
    for (const [cell, digit] of choices ?? []) {
      if (found > 1 || ++placements > MAX_PLACEMENTS) return;
      digits[cell] = digit;
      search();
      digits[cell] = 0;
    }
  };
  search();
  return found < 2 && placements > MAX_PLACEMENTS ? null : found;
}

