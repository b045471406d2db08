// The case in view, and moving between cases.

const CASES_TO_A_PAGE = 40;
/** @param {string} id */
const byId = (id) => document.getElementById(id);

/** @type {Page} */
const page = {
  source: null,
  editor: null,
  heads: [],
  matching: [],
  group: "",
  place: 0,
  shown: null,
};
const current = () => page.matching[page.place];

// Strings become text nodes, so a file name is never read as markup.
/** @type {<Tag extends keyof Tags>(tag: Tag, properties: Properties<Tag>, ...children: (Node | string)[]) => Tags[Tag]} */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** @type {(label: string, key: string, action: Action, properties?: Properties<"button">) => Node} */
function button(label, key, action, properties = {}) {
  return element(
    "button",
    { onclick: () => perform(action), ...properties },
    label,
    key && " ",
    key && element("kbd", {}, key),
  );
}

/** @param {string} text */
function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

let lastAction = Promise.resolve();
let waiting = 0;

// Actions run one at a time, in the order of the keys and clicks.
/** @param {Action} action */
function perform(action) {
  const meant = page.shown && current();
  waiting++;
  document.body.ariaBusy = "true";
  lastAction = lastAction
    .then(() => action(meant === current()))
    .catch((error) => notify(error.message))
    .then(show)
    .finally(() => {
      document.body.ariaBusy = String(--waiting > 0);
    });
}

/** @param {number} index */
async function openCase(index) {
  const place = Math.max(0, Math.min(index, page.matching.length - 1));
  const head = page.matching[place];
  const shown = head ? await page.source.body(head) : null;
  Object.assign(page, { place, shown });
  notify("");
  page.editor?.opened();
  scrollToCurrent();
}

function filter() {
  const wanted = document.querySelector("input").value.toLowerCase();
  page.matching = page.heads.filter(
    (head) => [head.group, ""].includes(page.group) && head.title.toLowerCase().includes(wanted),
  );
  page.shown = null;
  return openCase(page.matching.findIndex((head) => head.is_open));
}

// It is kept, so that no button moves or goes when a case changes its group.
const counts = new Map([["", 0]]);

function showFilters() {
  for (const group of counts.keys()) counts.set(group, group ? 0 : page.heads.length);
  for (const { group } of page.heads) counts.set(group, (counts.get(group) ?? 0) + 1);
  const choices = [...counts].map(([group, count]) => {
    const choose = () => {
      page.group = group;
      return filter();
    };
    const ariaPressed = String(group === page.group);
    return button(`${group || "All"} (${count})`, "", choose, { value: group, ariaPressed });
  });
  byId("filters").replaceChildren(...choices);
}

function showCase() {
  const { title, link, outcome } = current();
  const { shown, editor } = page;
  /** @type {(href: string, text: string, id: string) => Node} */
  const outward = (href, text, id) =>
    href && element("a", { href, id, target: "_blank", rel: "noreferrer" }, text);
  byId("case").className = outcome ?? "";
  byId("case").replaceChildren(
    element(
      "div",
      { className: "title" },
      element("h2", {}, title),
      shown.caption && element("q", {}, shown.caption),
      outcome && element("b", { id: "outcome" }, outcome),
      outward(link ?? shown.original, "Open the original", "original"),
      outward(shown.play, "Play it", "play"),
    ),
    element(
      "div",
      { className: "views" },
      ...(shown.board ? figures(shown) : [editor?.picture()]),
      editor && element("div", { className: "panel controls" }, ...editor.controls()),
      element(
        "div",
        { className: "panel" },
        element("p", { className: `headline ${shown.is_good ? "good" : "bad"}` }, shown.headline),
        shown.board && element("div", { className: "doubts" }, ...rivals(shown)),
        ...shown.remarks.map((remark) => element("p", {}, remark)),
      ),
    ),
  );
}

function show() {
  if (page.shown) showCase();
  else byId("case").replaceChildren(page.matching.length ? "" : "Nothing matches.");
  byId("bar").replaceChildren(
    button("Previous", "P", KEYS.p, { id: "previous", disabled: page.place === 0 }),
    button("Next", "N", KEYS.n, { id: "next", disabled: page.place >= page.matching.length - 1 }),
    ...(page.editor?.decisions() ?? []),
  );
  showFilters();
  showList();
}

/** @type {Record<string, Action>} */
const KEYS = {
  n: () => openCase(page.place + 1),
  p: () => openCase(page.place - 1),
  pagedown: () => openCase(page.place + CASES_TO_A_PAGE),
  pageup: () => openCase(page.place - CASES_TO_A_PAGE),
  o: () => byId("original")?.click(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("input")) {
    if (key === "enter" || key === "escape") target.blur();
    return;
  }
  const pressesControl = (key === "enter" || key === " ") && target.matches("button, a");
  const isOurs = key.length === 1 || /^(arrow.*|page.*|enter|escape|delete|backspace)$/.test(key);
  if (!isOurs || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (key === "/") return byId("search").focus();
  // A key that is held down must not decide what nobody has looked at.
  if (event.repeat && ["enter", "d", "u"].includes(key)) return;
  perform((isMeant) => (page.editor?.actionFor(event.key) ?? KEYS[key])?.(isMeant));
}

/** @type {(source: Source, editor?: Editor) => void} */
function start(source, editor) {
  Object.assign(page, { source, editor });
  addEventListener("keydown", onKey);
  byId("search").oninput = () => perform(filter);
  byId("scroller").onscroll = showList;
  addEventListener("resize", showList);
  perform(async () => {
    page.heads = await source.heads();
    await filter();
  });
}
