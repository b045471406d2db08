// The list of cases, the case in view, and the keys.

// The list shows this many cases on each side of the one in view.
const LIST_REACH = 40;
const FILE_NAME = "corrections.jsonl";
const byId = id => document.getElementById(id);

const lines = byId("data").textContent.split("\n").filter(Boolean);
const cases = lines.filter((_, index) => index % 2 === 0).map((line, index) => {
  const head = JSON.parse(line);
  return { ...head, json: lines[2 * index + 1], work: head.target && new Work(head.target) };
});
const toCheck = cases.filter(each => each.work && each.group === "To check");

let group = null, matching = cases, place = 0, body = null, selected = 0, isEntry = false, isUnsaved = false;
// The layout in view, as it now stands, and the edit that waits for a second cell.
let layout = null, joining = null;
const current = () => matching[place];

// Strings become text nodes, so a file name is never read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function button(label, key, onclick, properties = {}) {
  return element("button", { onclick, ...properties }, label + " ", element("kbd", {}, key));
}

function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

function grids() {
  return current().work?.grids ?? { givens: digitsOf(body.board.givens), entries: digitsOf(body.board.entries) };
}

// The last result is kept, since most keys change neither the layout nor the givens.
function remembering(compute) {
  let lastKey, last;
  return (...values) => {
    const key = JSON.stringify(values);
    if (key !== lastKey) [lastKey, last] = [key, compute(...values)];
    return last;
  };
}
const layoutOf = remembering(fields => new Layout(fields));
const solutionsOf = remembering((fields, givens) => countSolutions(layoutOf(fields), givens));
const symbol = digit => body.board.symbols[digit - 1];

function markedCells() {
  return layout.cells.filter(cell => body.board.highlights[layout.name(cell)]);
}

// Once the grid is edited, the scanner's conflicts give way to those that now stand.
function marks() {
  const { work } = current(), clashing = conflicts(layout, grids().givens);
  return layout.cells.map(cell => {
    const name = layout.name(cell), mark = body.board.highlights[name] ?? "";
    if (!work) return mark;
    if (clashing.includes(cell)) return "conflict";
    if (name in work.stated.set || name in work.stated.enter) return "stated";
    return mark === "conflict" ? "" : mark;
  });
}

// Draws the borders of a cell's region and cage, its sum, and the shade of a diagonal or window.
function outline(node, cell) {
  const around = layout.neighbours(cell), cage = layout.cageOf[cell];
  const [, isLastAcross, isLastDown] = around.map(other => other >= 0 && layout.regionOf[other] !== layout.regionOf[cell]);
  node.classList.toggle("border-right", isLastAcross);
  node.classList.toggle("border-below", isLastDown);
  node.classList.toggle("shaded", layout.shaded.some(unit => unit.includes(cell)));
  if (!cage) return;
  const sides = (border, none) => around.map(other => layout.cageOf[other] === cage ? none : border).join(" ");
  node.classList.add("caged");
  node.style.cssText = `--cage: ${sides("1px", "0")}; --inset: ${sides("3px", "0")}`;
  if (cage.cells[0] === cell) node.dataset.sum = cage.sum;
}

function figure(className, content, background) {
  const labels = (letter, side) => element("div", { className: "labels " + side }, ...layout.steps.map(step => element("span", {}, letter + (step + 1))));
  const cells = marks().map((mark, cell) => {
    const [digit, role] = content(cell);
    const classes = [role, mark, current().work && cell === selected && "selected"];
    const node = element("div", { className: classes.filter(Boolean).join(" "), title: layout.name(cell), onclick: () => pick(cell) }, symbol(digit));
    if (!background) outline(node, cell);
    return node;
  });
  return element("figure", {}, labels("c", "columns"), labels("r", "rows"), background, element("div", { className: `cells ${className} ${layout.isIrregular ? "irregular" : ""}` }, ...cells));
}

function figures() {
  const { givens, entries } = grids(), answers = digitsOf(body.board.answers);
  const isEdited = current().work?.statement;
  const layers = [[givens, "given"], [entries, "entry"], [isEdited ? [] : answers, "answer"]];
  const content = cell => layers.map(([digits, role]) => [digits[cell], role]).find(([digit]) => digit) ?? [];
  const picture = body.jpeg
    ? figure("marks", () => [], element("img", { src: pictureUrl(), alt: "The straightened grid" }))
    : element("p", {}, "The picture cannot be shown.");
  return [picture, figure("reading", content)];
}

function pictureUrl() {
  return "data:image/jpeg;base64," + body.jpeg;
}

function rivals(cell) {
  const name = layout.name(cell), share = 100 / (layout.size - 1), crop = element("div", { className: "crop", hidden: !body.jpeg });
  crop.style.backgroundImage = body.jpeg && `url(${pictureUrl()})`;
  crop.style.backgroundPosition = `${cell % layout.size * share}% ${Math.floor(cell / layout.size) * share}%`;
  const choice = ({ digit, probability }) => element("button",
    { disabled: !current().work, onclick: () => { select(cell); write(digit); } },
    symbol(digit) ?? "empty", element("small", {}, `${Math.round(100 * probability)}%`));
  const choices = body.board.alternatives.filter(rival => rival.cell === name).map(choice);
  return choices.length ? element("div", { className: "rivals" }, crop, name, ...choices) : null;
}

function verdict(givens) {
  const isPart = layout.rules.includes("samurai"), count = isPart ? null : solutionsOf(layout.fields, givens);
  const clashing = conflicts(layout, givens).map(cell => layout.name(cell));
  const finding = clashing.length ? `breaks the rules at ${clashing.join(", ")}`
    : isPart ? "breaks no rule. The next scan solves it with the rest of its samurai"
    : ["has no solution", "has one solution", "has several solutions"][count] ?? "takes too long to solve here";
  return element("p", { id: "verdict", role: "status", className: count === 1 ? "good" : "bad" }, `As it stands, the grid ${finding}.`);
}

// For symbols that the number keys do not reach.
function palette() {
  const { symbols } = body.board, characters = layout.fields.symbols;
  const key = (name, index) => element("button", { onclick: () => write(index + 1), title: `Key: ${characters[index]}` }, name);
  return !/^[1-9]+$/.test(characters) && element("div", { className: "actions" }, ...symbols.map(key));
}

function layoutControls() {
  const toggle = (label, key, rule) => button(label, key, () => toggleRule(rule), { ariaPressed: String(layout.rules.includes(rule)) });
  const join = (label, key, part) => button(label, key, () => startJoining(part), { ariaPressed: String(joining === part) });
  const onchange = event => edit(layout.withSum(selected, Number(event.target.value)), "No cage has that sum.");
  const sum = element("input", { id: "sum", inputMode: "numeric", size: 2, value: layout.cageOf[selected]?.sum ?? "", onchange });
  return element("div", { className: "actions" },
    element("label", {}, "Sum ", element("kbd", {}, "="), " ", sum),
    join("Join a cage", "C", "cage"), join("Join a region", "R", "region"),
    toggle("Diagonal", "X", "diagonal"), layout.size === 9 && toggle("Windoku", "W", "windoku"));
}

function controls(work) {
  const role = isEntry ? "an entry" : "a given", name = layout.name(selected);
  return [
    verdict(work.grids.givens),
    element("div", { className: "actions" },
      button("Confirm", "Enter", () => decide(true), { className: "primary" }),
      button("Discard", "D", () => decide(false)),
      button("Undo", "U", undo, { disabled: !work.statement })),
    canEditLayout() && layoutControls(),
    palette(),
    element("p", { id: "typing" }, joining
      ? `Choose, by arrow or click, a cell whose ${joining} ${name} joins.${joining === "cage" ? " C again leaves it in none." : ""}`
      : `A digit goes into ${name} as ${role}.`),
  ];
}

function showCase() {
  const { title, link, work } = current();
  const shown = body.board ? figures() : [];
  const playable = body.board && layout.isClassic && "https://sudoku.coach/en/play/" + grids().givens.join("");
  const outward = (href, text, id) => href && element("a", { href, id, target: "_blank", rel: "noreferrer" }, text);
  byId("case").className = work?.outcome ?? "";
  byId("case").replaceChildren(
    element("div", { className: "title" },
      element("h2", {}, title), work?.outcome && element("b", { id: "outcome" }, work.outcome),
      outward(link, "Open the original", "original"), outward(playable, "Play it on sudoku.coach", "play")),
    element("div", { className: "views" }, ...shown, element("div", { className: "remarks" },
      ...(work ? controls(work) : []),
      element("p", { className: `headline ${body.is_good ? "good" : "bad"}` }, (work ? "as scanned, " : "") + body.headline),
      ...body.remarks.map(remark => element("p", {}, remark)),
      ...(body.board ? markedCells().map(rivals) : []))));
}

function showList() {
  const first = Math.max(0, place - LIST_REACH);
  const item = ({ title, group, work }, index) => element("li", {}, element("button",
    { tabIndex: -1, ariaCurrent: String(first + index === place), onclick: () => openCase(first + index), title },
    title.split("/").pop(), element("small", {}, `${first + index + 1} of ${matching.length}: ${work?.outcome || group.toLowerCase()}`)));
  byId("list").replaceChildren(...matching.slice(first, place + LIST_REACH + 1).map(item));
  const shown = byId("list").children[place - first], aside = byId("list").parentElement;
  if (shown) aside.scrollTop = shown.offsetTop - aside.offsetTop - aside.clientHeight / 2;
}

function show() {
  if (body?.board) {
    layout = layoutOf({ ...body.board.layout, ...current().work?.edits });
    document.body.style.setProperty("--size", layout.size);
  }
  if (current()) showCase();
  else byId("case").replaceChildren("Nothing matches.");
  showList();
  document.querySelector("footer").classList.toggle("editable", Boolean(current()?.work));
  const decided = toCheck.filter(each => each.work.isDecided).length;
  byId("progress").textContent = toCheck.length ? `${decided} of ${toCheck.length} reviewed` : "";
  if (Work.isVolatile) notify("This browser will not keep your work. Save the corrections before you leave.");
}

function openCase(index) {
  place = Math.max(0, Math.min(index, matching.length - 1));
  body = current() && JSON.parse(current().json);
  if (!body?.board) return show();
  layout = layoutOf(body.board.layout);
  select(markedCells()[0] ?? 0);
}

function select(cell) {
  [selected, joining] = [cell, null];
  isEntry = Boolean(grids().entries[cell]);
  show();
}

// Selects a cell, unless the selected one is waiting to join another.
function pick(cell) {
  if (joining === "cage") edit(layout.inCageOf(selected, cell), "That cell is in no cage. Give it a sum first.");
  else if (joining === "region") edit(layout.inRegionOf(selected, cell), "A region cannot lose its last cell.");
  else select(cell);
}

function move(rows, columns) {
  const { size } = layout;
  pick((Math.floor(selected / size) + rows + size) % size * size + (selected + columns + size) % size);
}

function canEditLayout() {
  return Boolean(current().work?.target.layout) && !layout.rules.includes("samurai");
}

function edit(fields, refusal) {
  notify(fields ? "" : refusal);
  if (fields) current().work.edit(fields);
  isUnsaved ||= Boolean(fields);
  select(selected);
}

function startJoining(part) {
  if (joining === part) return part === "cage" ? pick(selected) : select(selected);
  joining = part;
  show();
}

function toggleRule(rule) {
  const others = layout.rules.filter(each => each !== rule);
  if (rule !== "windoku" || layout.size === 9) edit({ rules: layout.rules.includes(rule) ? others : [...others, rule] });
}

function selectNextMarked() {
  const marked = markedCells();
  select(marked.find(cell => cell > selected) ?? marked[0] ?? selected);
}

function write(digit) {
  current().work.write(selected, digit, isEntry);
  isUnsaved = true;
  show();
}

function toggleRole() {
  if (layout.size > 9) return notify("A player's entries are taken only in grids up to 9×9.");
  const { givens, entries } = grids(), digit = givens[selected] || entries[selected];
  isEntry = !isEntry;
  if (digit) write(digit);
  else show();
}

function undo() {
  current().work.store(null);
  isUnsaved = true;
  select(selected);
}

// Goes on to the next case of the same group that is still open, if there is one.
function decide(confirm) {
  const { work, group } = current();
  work.decide(confirm);
  isUnsaved = true;
  const isOpen = each => each.group === group && each.work && !each.work.isDecided;
  const ahead = matching.findIndex((each, index) => index > place && isOpen(each));
  const next = ahead >= 0 ? ahead : matching.findIndex(isOpen);
  if (next < 0) notify("That was the last. Press S to save the corrections.");
  openCase(next < 0 ? place : next);
}

function save() {
  const text = cases.map(each => each.work?.line ?? "").join("");
  if (!text) return notify("Nothing has been stated yet.");
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ndjson" }));
  element("a", { href, download: FILE_NAME }).click();
  isUnsaved = false;
  notify(`Saved. To apply it, run the same scan with --corrections ${FILE_NAME}.`);
}

function filter() {
  const wanted = byId("search").value.toLowerCase();
  matching = cases.filter(each => (group ?? each.group) === each.group && each.title.toLowerCase().includes(wanted));
  for (const choice of byId("filters").children) choice.ariaPressed = String(choice.value === (group ?? ""));
  openCase(Math.max(0, matching.findIndex(each => !each.work?.isDecided)));
}

const KEYS = {
  n: () => openCase(place + 1),
  p: () => openCase(place - 1),
  pagedown: () => openCase(place + LIST_REACH),
  pageup: () => openCase(place - LIST_REACH),
  o: () => byId("original")?.click(),
  s: save,
  "/": () => byId("search").focus(),
};
const EDITING_KEYS = {
  enter: () => decide(true),
  d: () => decide(false),
  u: undo,
  e: toggleRole,
  " ": selectNextMarked,
  arrowleft: () => move(0, -1),
  arrowright: () => move(0, 1),
  arrowup: () => move(-1, 0),
  arrowdown: () => move(1, 0),
  ...Object.fromEntries(["0", ".", "delete", "backspace"].map(key => [key, () => write(0)])),
};

const LAYOUT_KEYS = {
  "=": () => byId("sum").select(),
  c: () => startJoining("cage"),
  r: () => startJoining("region"),
  x: () => toggleRule("diagonal"),
  w: () => toggleRule("windoku"),
  escape: () => select(selected),
};

// A symbol that is a letter is typed as a capital, which leaves the small ones to the other keys.
function actionFor(typed) {
  const key = typed.toLowerCase();
  if (!current()?.work) return KEYS[key];
  const digit = [...layout.fields.symbols].indexOf(typed) + 1;
  return digit ? () => write(digit) : KEYS[key] ?? EDITING_KEYS[key] ?? (canEditLayout() && LAYOUT_KEYS[key]);
}

onkeydown = event => {
  const key = event.key.toLowerCase();
  if (event.target.matches("input")) {
    if (key === "enter" || key === "escape") event.target.blur();
    return;
  }
  const pressesControl = (key === "enter" || key === " ") && event.target.matches("button, a");
  const action = actionFor(event.key);
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A key that is held down must not confirm what nobody has looked at.
  if (!event.repeat || !["enter", "d", "s"].includes(key)) action();
};
// After a click, Enter is to confirm the case and not to click again.
onclick = event => event.target.closest("button, a")?.blur();
onbeforeunload = event => {
  if (Work.isVolatile && isUnsaved) event.preventDefault();
};

byId("filters").append(...[null, ...new Set(cases.map(each => each.group))].map(choice => {
  const count = cases.filter(each => (choice ?? each.group) === each.group).length;
  const onclick = () => { group = choice; filter(); };
  return element("button", { value: choice ?? "", onclick }, `${choice ?? "All"} (${count})`);
}));
Object.assign(byId("save"), { onclick: save, hidden: !cases.some(each => each.work) });
byId("search").oninput = filter;
filter();
