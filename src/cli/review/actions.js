// What a person can do to a case. The server judges and stores each edit, and sends the case as it
// then stands.

/** @type {Cursor} */
const cursor = {
  cell: 0,
  isEntry: false,
  mode: null,
  sum: "",
  entries: new Set(),
  changed: [],
  corners: null,
};
// The cases that were decided in this tab, in order.
/** @type {Head[]} */
const decided = [];
const selectedName = () => placeName(page.shown.board, cursor.cell);

// A cell that has held an entry takes one again, until it is made a given.
/** @param {number} cell */
function select(cell) {
  const { board, editing } = page.shown;
  const name = placeName(board, cell);
  const wasEntry = cursor.entries.has(name) || editing.entries.includes(name);
  Object.assign(cursor, { cell, mode: null, isEntry: wasEntry && !digitAt(board.givens, cell) });
}

function resetCursor() {
  Object.assign(cursor, { cell: 0, mode: null, entries: new Set(), changed: [] });
  cursor.corners = new Corners();
  if (page.shown?.editing) select(markedCells(page.shown.board)[0] ?? 0);
}

// Resolves to whether the edit was made, and changed nothing else.
/** @param {Edit} edit */
async function send(edit) {
  const before = page.shown;
  const answer = await server.edit(current(), before.version, edit);
  const { case: shown, is_stale, changed, remarks } = answer;
  page.shown = { ...shown, jpeg: shown.jpeg ?? before.jpeg };
  if (shown.board?.size !== before.board?.size) resetCursor();
  Object.assign(cursor, { changed, mode: null });
  notify(
    is_stale
      ? "This case was changed in another tab, so nothing was done. This is how it now stands."
      : remarks.join(" "),
  );
  return !is_stale && !remarks.length;
}

/** @param {number | null} digit */
function write(digit) {
  if (cursor.isEntry) cursor.entries.add(selectedName());
  else if (digit) cursor.entries.delete(selectedName());
  return send({ do: "write", cell: selectedName(), digit, is_entry: cursor.isEntry });
}

/** @param {boolean} isEntry */
function setRole(isEntry) {
  const { givens, entries } = page.shown.board;
  const other = digitAt(isEntry ? givens : entries, cursor.cell);
  if (isEntry && !page.shown.editing.takes_entries)
    return notify("A player's entries are taken only in grids up to 9×9.");
  cursor.isEntry = isEntry;
  return other && write(other);
}

function nextOpen() {
  const ahead = page.matching.findIndex((head, place) => place > page.place && head.is_open);
  return ahead >= 0 ? ahead : page.matching.findIndex((head) => head.is_open && head !== current());
}

/** @param {"confirm" | "discard"} decision */
async function decide(decision) {
  if (!(await send({ do: decision }))) return;
  decided.push(current());
  if (nextOpen() >= 0) await openCase(nextOpen());
  else notify("That was the last open case here. All is saved.");
}

const canDiscard = () => page.shown && current().outcome !== "discarded";

// With nothing to undo here, it goes back to the case that was just decided.
const lastDecided = () =>
  decided.findLast((head) => head.outcome && !head.is_open && page.matching.includes(head));
async function undo() {
  if (!current().outcome) {
    if (!lastDecided()) return;
    await openCase(page.matching.indexOf(lastDecided()));
  }
  await send({ do: "undo" });
  if (page.shown.editing) select(cursor.cell);
}

// Selects a cell, unless the selected one is waiting to join another.
/** @param {number} cell */
function pick(cell) {
  const { mode } = cursor;
  const other = placeName(page.shown.board, cell);
  if (mode === "cage" || mode === "region")
    return send({ do: `join_${mode}`, cell: selectedName(), other });
  if (page.shown.editing) select(cell);
}

/** @param {number[]} step */
function move([down, right]) {
  const { size } = page.shown.board;
  const { cell } = cursor;
  const row = (Math.floor(cell / size) + down + size) % size;
  return pick(row * size + ((cell + right + size) % size));
}

function selectNextMarked() {
  const marked = markedCells(page.shown.board);
  select(marked.find((cell) => cell > cursor.cell) ?? marked[0] ?? cursor.cell);
}

/** @param {Mode} mode */
function enterMode(mode) {
  if (cursor.mode === "cage" && mode === "cage") return pick(cursor.cell);
  Object.assign(cursor, { mode: cursor.mode === mode ? null : mode, sum: "" });
}

/** @param {number | string} digit */
const typeSum = (digit) => {
  cursor.sum = (cursor.sum + digit).slice(-3);
};
const clearSum = () => {
  cursor.sum = "";
};
const sendSum = () => send({ do: "sum", cell: selectedName(), sum: Number(cursor.sum) });
/** @param {"diagonal" | "windoku"} rule */
const toggleRule = (rule) => send({ do: rule, holds: !page.shown.board.rules.includes(rule) });
const readCorners = () =>
  send({ do: "corners", corners: cursor.corners.inPixels(page.shown.whole) });
