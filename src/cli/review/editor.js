// Keys and clicks to edits. The server judges and stores each, and sends the case as it then stands.

const DOUBLE_TAP_MS = 400;
const ARROWS = { arrowleft: [0, -1], arrowright: [0, 1], arrowup: [-1, 0], arrowdown: [1, 0] };

// `mode` is what waits for more input: a "cage" or "region" to join, or a "sum".
const cursor = { cell: 0, isEntry: false, mode: null, sum: "", entries: new Set(), changed: [], corners: null };
// The cases that were decided in this tab, in order.
const decided = [];
const selectedName = () => placeName(page.shown.board, cursor.cell);
const ifMeant = action => isMeant => isMeant && action();
const control = (label, key, action, properties) => button(label, key, ifMeant(action), properties);

// A cell that has held an entry takes one again, until it is made a given.
function select(cell) {
  const { board, editing } = page.shown, name = placeName(board, cell);
  const wasEntry = cursor.entries.has(name) || editing.entries.includes(name);
  Object.assign(cursor, { cell, mode: null, isEntry: wasEntry && !digitAt(board.givens, cell) });
}

// Resolves to whether the edit was made, and changed nothing else.
async function send(edit) {
  const before = page.shown, { case: shown, is_stale, changed, remarks } = await server.edit(current(), before.version, edit);
  page.shown = { ...shown, jpeg: shown.jpeg ?? before.jpeg };
  if (shown.board?.size !== before.board?.size) editor.opened();
  Object.assign(cursor, { changed, mode: null });
  notify(is_stale ? "This case was changed in another tab, so nothing was done. This is how it now stands." : remarks.join(" "));
  return !is_stale && !remarks.length;
}

function write(digit) {
  if (cursor.isEntry) cursor.entries.add(selectedName());
  else if (digit) cursor.entries.delete(selectedName());
  return send({ do: "write", cell: selectedName(), digit, is_entry: cursor.isEntry });
}

function setRole(isEntry) {
  const { givens, entries } = page.shown.board, other = digitAt(isEntry ? givens : entries, cursor.cell);
  if (isEntry && !page.shown.editing.takes_entries) return notify("A player's entries are taken only in grids up to 9×9.");
  cursor.isEntry = isEntry;
  return other && write(other);
}

function nextOpen() {
  const ahead = page.matching.findIndex((head, place) => place > page.place && head.is_open);
  return ahead >= 0 ? ahead : page.matching.findIndex(head => head.is_open && head !== current());
}

async function decide(decision) {
  if (!await send({ do: decision })) return;
  decided.push(current());
  if (nextOpen() >= 0) await openCase(nextOpen());
  else notify("That was the last open case here. All is saved.");
}

// With nothing to undo here, it goes back to the case that was just decided.
const lastDecided = () => decided.findLast(head => head.outcome && !head.is_open && page.matching.includes(head));
async function undo() {
  if (!current().outcome) {
    if (!lastDecided()) return;
    await openCase(page.matching.indexOf(lastDecided()));
  }
  await send({ do: "undo" });
  if (page.shown.editing) select(cursor.cell);
}

function move([down, right]) {
  const { size } = page.shown.board, { cell } = cursor;
  return editor.pick((Math.floor(cell / size) + down + size) % size * size + (cell + right + size) % size);
}

function selectNextMarked() {
  const marked = markedCells(page.shown.board);
  select(marked.find(cell => cell > cursor.cell) ?? marked[0] ?? cursor.cell);
}

function enterMode(mode) {
  if (cursor.mode === "cage" && mode === "cage") return editor.pick(cursor.cell);
  Object.assign(cursor, { mode: cursor.mode === mode ? null : mode, sum: "" });
}

const typeSum = digit => { cursor.sum = (cursor.sum + digit).slice(-3); };
const sendSum = () => send({ do: "sum", cell: selectedName(), sum: Number(cursor.sum) });
const toggleRule = rule => send({ do: rule, holds: !page.shown.board.rules.includes(rule) });
const readCorners = () => send({ do: "corners", corners: cursor.corners.inPixels(page.shown.whole) });

// The label, the key, the action, and whether it is on.
function layoutActions() {
  const { rules, size } = page.shown.board;
  return !page.shown.editing.takes_layout ? [] : [
    ["Sum", "=", () => enterMode("sum"), cursor.mode === "sum"],
    ["Join a cage", "c", () => enterMode("cage"), cursor.mode === "cage"],
    ["Join a region", "r", () => enterMode("region"), cursor.mode === "region"],
    ["Diagonal", "x", () => toggleRule("diagonal"), rules.includes("diagonal")],
    size === 9 && ["Windoku", "w", () => toggleRule("windoku"), rules.includes("windoku")],
    rules.includes("killer") && ["Drop all cages", "k", () => send({ do: "drop_cages" })],
    rules.includes("jigsaw") && ["Plain boxes", "b", () => send({ do: "boxes" })],
  ].filter(Boolean);
}

function keypad() {
  const keys = cursor.mode === "sum"
    ? [...upTo(10).map(digit => control(String(digit), "", () => typeSum(digit))), control("Set", "Enter", sendSum)]
    : [...page.shown.board.symbols.map((name, index) => control(name, "", () => write(index + 1))), control("Clear", "", () => write(null))];
  return element("div", { className: "actions keypad" }, ...keys);
}

function prompt() {
  const name = selectedName(), { mode, sum, isEntry } = cursor;
  if (mode === "sum") return `The sum of the cage at ${name} is ${sum || "…"}`;
  if (mode) return `Choose a cell whose ${mode} ${name} joins.${mode === "cage" ? ` Choose ${name} itself to leave it in none.` : ""}`;
  return `A digit goes into ${name} as ${isEntry ? "an entry" : "a given"}.`;
}

function gridKeys(typed) {
  const key = typed.toLowerCase(), digit = [...page.shown.board.keys].indexOf(typed) + 1;
  if (cursor.mode === "sum" && /^\d$/.test(key)) return () => typeSum(key);
  if (cursor.mode === "sum" && key === "enter") return sendSum;
  if (cursor.mode === "sum" && key === "backspace") return () => { cursor.sum = ""; };
  // A symbol that is a letter is typed as a capital, which leaves the small ones to the other keys.
  if (digit) return () => write(digit);
  if (["0", ".", "delete", "backspace"].includes(key)) return () => write(null);
  if (key in ARROWS) return () => move(ARROWS[key]);
  const others = { d: () => decide("discard"), e: () => setRole(!cursor.isEntry), " ": selectNextMarked, escape: () => select(cursor.cell) };
  return others[key] ?? layoutActions().find(action => action[1] === key)?.[2];
}

function cornerKeys(key) {
  const { corners } = cursor;
  if (key in ARROWS) return () => corners.nudge(...ARROWS[key]);
  return { g: readCorners, " ": () => { corners.selected = (corners.selected + 1) % 4; } }[key];
}

const editor = {
  opened() {
    Object.assign(cursor, { cell: 0, mode: null, entries: new Set(), changed: [], corners: new Corners() });
    if (page.shown?.editing) select(markedCells(page.shown.board)[0] ?? 0);
    if (nextOpen() >= 0) server.prepare(page.matching[nextOpen()]);
  },

  actionFor(typed) {
    const key = typed.toLowerCase(), { editing, whole } = page.shown ?? {};
    const common = { enter: (editing || whole) && (() => decide("confirm")), u: page.shown && undo };
    const action = (editing ? gridKeys(typed) : whole && cornerKeys(key)) ?? common[key];
    return action ? ifMeant(action) : undefined;
  },

  // Selects a cell, unless the selected one is waiting to join another.
  pick(cell) {
    const { mode } = cursor, other = placeName(page.shown.board, cell);
    if (mode === "cage" || mode === "region") return send({ do: "join_" + mode, cell: selectedName(), other });
    if (page.shown.editing) select(cell);
  },

  choose(cell, digit) {
    select(cell);
    return write(digit);
  },

  marks(cell, highlight) {
    const { board, editing } = page.shown, name = placeName(board, cell);
    const isStated = highlight !== "conflict" && editing?.stated.includes(name);
    return [cursor.changed.includes(name) ? "changed" : isStated ? "stated" : highlight, editing && cell === cursor.cell && "selected"];
  },

  picture() {
    return page.shown.whole && cursor.corners.node(page.shown.original);
  },

  decisions() {
    const { editing, whole } = page.shown ?? {}, open = page.heads.filter(head => head.is_open).length;
    byId("progress").textContent = open ? `${open} left to check` : "Nothing is left to check";
    return [
      control(whole ? "No puzzle here" : "Confirm", "Enter", () => decide("confirm"), { id: "confirm", className: "primary decision", disabled: !editing && !whole }),
      control("Discard", "D", () => decide("discard"), { id: "discard", className: "decision", disabled: !editing }),
      control("Undo", "U", undo, { id: "undo", className: "decision", disabled: !page.shown || !current().outcome && !lastDecided() }),
    ];
  },

  controls() {
    const { editing, whole, obstacle } = page.shown;
    if (obstacle) return [element("p", { className: "warning" }, `It cannot be corrected: ${obstacle}.`)];
    if (whole) return [element("p", {}, "If it has a grid, drag the four corners onto it."), element("div", { className: "actions" }, control("Read this grid", "G", readCorners, { id: "read" }))];
    if (!editing) return [];
    const role = (label, isEntry) => control(label, "E", () => setRole(isEntry), { id: label.toLowerCase(), ariaPressed: String(cursor.isEntry === isEntry) });
    const layout = ([label, key, action, isOn]) => control(label, key.toUpperCase(), action, isOn === undefined ? {} : { ariaPressed: String(isOn) });
    return [
      element("p", { id: "verdict", role: "status", className: editing.is_proper ? "good" : "bad" }, editing.verdict),
      keypad(),
      element("div", { className: "actions" }, role("Given", false), role("Entry", true), control("Next marked cell", "Space", selectNextMarked)),
      element("p", { id: "typing" }, prompt()),
      element("div", { className: "actions" }, ...layoutActions().map(layout)),
    ];
  },
};

// The second click of a double one would land on the next case, which nobody has looked at.
let decidedAt = null;
addEventListener("click", event => {
  const isSecondTap = event.pointerType !== "mouse" && event.detail > 0 && event.timeStamp - decidedAt < DOUBLE_TAP_MS;
  if (decidedAt !== null && (event.detail > 1 || isSecondTap)) return event.stopPropagation();
  decidedAt = event.target.closest(".decision") ? event.timeStamp : null;
}, { capture: true });

byId("keys").textContent = "Arrows choose a cell, digits write, 0 clears, / filters, O opens the original.";
start(server, editor);
