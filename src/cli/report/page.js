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

function markedCells() {
  return CELLS.filter(cell => body.board.highlights[cellName(cell)]);
}

// Once the grid is edited, the scanner's conflicts give way to those that now stand.
function marks() {
  const { work } = current(), clashing = conflicts(grids().givens);
  return CELLS.map(cell => {
    const name = cellName(cell), mark = body.board.highlights[name] ?? "";
    if (!work) return mark;
    if (clashing.includes(cell)) return "conflict";
    if (name in work.stated.set || name in work.stated.enter) return "stated";
    return mark === "conflict" ? "" : mark;
  });
}

function figure(className, content, background) {
  const labels = (letter, side) => element("div", { className: "labels " + side }, ...NINE.map(step => element("span", {}, letter + (step + 1))));
  const cells = marks().map((mark, cell) => {
    const [digit, role] = content(cell);
    const classes = [role, mark, current().work && cell === selected && "selected"];
    return element("div", { className: classes.filter(Boolean).join(" "), title: cellName(cell), onclick: () => select(cell) }, digit);
  });
  return element("figure", {}, labels("c", "columns"), labels("r", "rows"), background, element("div", { className: "cells " + className }, ...cells));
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
  const name = cellName(cell), crop = element("div", { className: "crop", hidden: !body.jpeg });
  crop.style.backgroundImage = body.jpeg && `url(${pictureUrl()})`;
  crop.style.backgroundPosition = `${cell % 9 * 12.5}% ${Math.floor(cell / 9) * 12.5}%`;
  const choice = ({ digit, probability }) => element("button",
    { disabled: !current().work, onclick: () => { select(cell); write(digit); } },
    String(digit ?? "empty"), element("small", {}, `${Math.round(100 * probability)}%`));
  const choices = body.board.alternatives.filter(rival => rival.cell === name).map(choice);
  return choices.length ? element("div", { className: "rivals" }, crop, name, ...choices) : null;
}

function verdict(givens) {
  const count = countSolutions(givens), clashing = conflicts(givens).map(cellName);
  const finding = clashing.length ? `breaks the rules at ${clashing.join(", ")}`
    : ["has no solution", "has one solution", "has several solutions"][count] ?? "takes too long to solve here";
  return element("p", { id: "verdict", role: "status", className: count === 1 ? "good" : "bad" }, `As it stands, the grid ${finding}.`);
}

function controls(work) {
  const role = isEntry ? "an entry" : "a given";
  return [
    verdict(work.grids.givens),
    element("div", { className: "actions" },
      button("Confirm", "Enter", () => decide(true), { className: "primary" }),
      button("Discard", "D", () => decide(false)),
      button("Undo", "U", undo, { disabled: !work.statement })),
    element("p", { id: "typing" }, `A digit goes into ${cellName(selected)} as ${role}.`),
  ];
}

function showCase() {
  const { title, link, work } = current();
  const shown = body.board ? figures() : [];
  const playable = body.board && "https://sudoku.coach/en/play/" + grids().givens.join("");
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
  if (body?.board) select(markedCells()[0] ?? 0);
  else show();
}

function select(cell) {
  selected = cell;
  isEntry = Boolean(grids().entries[cell]);
  show();
}

function move(rows, columns) {
  select((Math.floor(selected / 9) + rows + 9) % 9 * 9 + (selected + columns + 9) % 9);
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
  ...Object.fromEntries(NINE.map(step => [step + 1, () => write(step + 1)])),
  ...Object.fromEntries(["0", ".", "delete", "backspace"].map(key => [key, () => write(0)])),
};

onkeydown = event => {
  const key = event.key.toLowerCase();
  if (event.target === byId("search")) {
    if (key === "enter" || key === "escape") event.target.blur();
    return;
  }
  const pressesControl = (key === "enter" || key === " ") && event.target.matches("button, a");
  const action = KEYS[key] ?? (current()?.work ? EDITING_KEYS[key] : undefined);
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
