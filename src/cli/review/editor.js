// The keys and buttons of the actions.

const DOUBLE_TAP_MS = 400;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [0, -1], arrowright: [0, 1], arrowup: [-1, 0], arrowdown: [1, 0] };

/** @type {(action: Action) => Action} */
const ifMeant = (action) => (isMeant) => isMeant && action();
/** @type {typeof button} */
const control = (label, key, action, properties) => button(label, key, ifMeant(action), properties);

function layoutActions() {
  const { rules, size } = page.shown.board;
  /** @type {[label: string, key: string, action: Action, isOn?: boolean][]} */
  const actions = [
    ["Sum", "=", () => enterMode("sum"), cursor.mode === "sum"],
    ["Join a cage", "c", () => enterMode("cage"), cursor.mode === "cage"],
    ["Join a region", "r", () => enterMode("region"), cursor.mode === "region"],
    ["Diagonal", "x", () => toggleRule("diagonal"), rules.includes("diagonal")],
    size === 9 && ["Windoku", "w", () => toggleRule("windoku"), rules.includes("windoku")],
    rules.includes("killer") && ["Drop all cages", "k", () => send({ do: "drop_cages" })],
    rules.includes("jigsaw") && ["Plain boxes", "b", () => send({ do: "boxes" })],
  ];
  return page.shown.editing.takes_layout ? actions.filter(Boolean) : [];
}

function keypad() {
  const sumKeys = () => [
    ...upTo(10).map((digit) => control(String(digit), "", () => typeSum(digit))),
    control("Set", "Enter", sendSum),
  ];
  const digitKeys = () => [
    ...page.shown.board.symbols.map((name, index) => control(name, "", () => write(index + 1))),
    control("Clear", "", () => write(null)),
  ];
  return element(
    "div",
    { className: "actions keypad" },
    ...(cursor.mode === "sum" ? sumKeys() : digitKeys()),
  );
}

function instruction() {
  const name = selectedName();
  const { mode, sum, isEntry } = cursor;
  if (mode === "sum") return `The sum of the cage at ${name} is ${sum || "…"}`;
  if (mode)
    return `Choose a cell whose ${mode} ${name} joins.${mode === "cage" ? ` Choose ${name} itself to leave it in none.` : ""}`;
  return `A digit goes into ${name} as ${isEntry ? "an entry" : "a given"}.`;
}

/** @param {string} typed */
function gridKeys(typed) {
  const key = typed.toLowerCase();
  const digit = [...page.shown.board.keys].indexOf(typed) + 1;
  if (cursor.mode === "sum" && /^\d$/.test(key)) return () => typeSum(key);
  if (cursor.mode === "sum" && key === "enter") return sendSum;
  if (cursor.mode === "sum" && key === "backspace") return clearSum;
  // A symbol that is a letter is typed as a capital, which leaves the small ones to the other keys.
  if (digit) return () => write(digit);
  if (["0", ".", "delete", "backspace"].includes(key)) return () => write(null);
  if (key in ARROWS) return () => move(ARROWS[key]);
  /** @type {Record<string, Action>} */
  const others = {
    e: () => setRole(!cursor.isEntry),
    " ": selectNextMarked,
    escape: () => select(cursor.cell),
  };
  return others[key] ?? layoutActions().find((action) => action[1] === key)?.[2];
}

/** @param {string} key */
function cornerKeys(key) {
  const { corners } = cursor;
  if (key in ARROWS) return () => corners.nudge(ARROWS[key]);
  return { g: readCorners, " ": () => corners.selectNext() }[key];
}

/** @type {Editor} */
const editor = {
  opened() {
    resetCursor();
    if (nextOpen() >= 0) server.prepare(page.matching[nextOpen()]);
  },

  actionFor(typed) {
    const key = typed.toLowerCase();
    const { editing, whole } = page.shown ?? {};
    /** @type {Record<string, Action>} */
    const common = {
      enter: (editing || whole) && (() => decide("confirm")),
      d: canDiscard() && (() => decide("discard")),
      u: page.shown && undo,
    };
    const action = (editing ? gridKeys(typed) : whole && cornerKeys(key)) ?? common[key];
    return action ? ifMeant(action) : undefined;
  },

  pick,

  choose(cell, digit) {
    select(cell);
    return write(digit);
  },

  marks(cell, highlight) {
    const { board, editing } = page.shown;
    const name = placeName(board, cell);
    const isStated = highlight !== "conflict" && editing?.stated.includes(name);
    return [
      cursor.changed.includes(name) ? "changed" : isStated ? "stated" : highlight,
      editing && cell === cursor.cell && "selected",
    ];
  },

  picture() {
    return page.shown.whole && cursor.corners.node(page.shown.original);
  },

  decisions() {
    const { editing, whole } = page.shown ?? {};
    const open = page.heads.filter((head) => head.is_open).length;
    byId("progress").textContent = open ? `${open} left to check` : "Nothing is left to check";
    return [
      control(whole ? "No puzzle here" : "Confirm", "Enter", () => decide("confirm"), {
        id: "confirm",
        className: "primary decision",
        disabled: !editing && !whole,
      }),
      control("Discard", "D", () => decide("discard"), {
        id: "discard",
        className: "decision",
        disabled: !canDiscard(),
      }),
      control("Undo", "U", undo, {
        id: "undo",
        className: "decision",
        disabled: !page.shown || (!current().outcome && !lastDecided()),
      }),
    ];
  },

  controls() {
    const { editing, whole, obstacle } = page.shown;
    if (obstacle)
      return [element("p", { className: "warning" }, `It cannot be corrected: ${obstacle}.`)];
    if (whole)
      return [
        element("p", {}, "If it has a grid, drag the four corners onto it."),
        element(
          "div",
          { className: "actions" },
          control("Read this grid", "G", readCorners, { id: "read" }),
        ),
      ];
    if (!editing) return [];
    /** @type {(label: string, isEntry: boolean) => Node} */
    const role = (label, isEntry) =>
      control(label, "E", () => setRole(isEntry), {
        id: label.toLowerCase(),
        ariaPressed: String(cursor.isEntry === isEntry),
      });
    const layout = layoutActions().map(([label, key, action, isOn]) =>
      control(label, key.toUpperCase(), action, { ariaPressed: isOn?.toString() }),
    );
    return [
      element(
        "p",
        { id: "verdict", role: "status", className: editing.is_proper ? "good" : "bad" },
        editing.verdict,
      ),
      keypad(),
      element(
        "div",
        { className: "actions" },
        role("Given", false),
        role("Entry", true),
        control("Next marked cell", "Space", selectNextMarked),
        element("span", { id: "typing" }, instruction()),
      ),
      element("div", { className: "actions" }, ...layout),
    ];
  },
};

// The second click of a double one would land on the next case, which nobody has looked at.
/** @type {number | null} */
let decidedAt = null;
addEventListener(
  "click",
  (event) => {
    const isSecondTap =
      event.pointerType !== "mouse" &&
      event.detail > 0 &&
      event.timeStamp - decidedAt < DOUBLE_TAP_MS;
    if (decidedAt !== null && (event.detail > 1 || isSecondTap)) return event.stopPropagation();
    decidedAt = /** @type {Element} */ (event.target).closest(".decision") ? event.timeStamp : null;
  },
  { capture: true },
);

byId("keys").textContent =
  "Arrows choose a cell, digits write, 0 clears, / filters, O opens the original.";
start(server, editor);
