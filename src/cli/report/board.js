// Draws a board of board.rs, and its picture. A cell is its place in reading order, from 0.

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];
/** @type {(grid: Grid, cell: number) => number} */
const digitAt = (grid, cell) => Number.parseInt(grid[cell], 17) || 0;
/** @type {(board: Board, cell: number) => string} */
const placeName = ({ size }, cell) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
/** @type {(board: Board, cell: number) => string} */
const cellName = (board, cell) => board.names?.[cell] ?? placeName(board, cell);
/** @param {Board} board */
const markedCells = (board) =>
  upTo(board.size ** 2).filter((cell) => board.highlights[placeName(board, cell)]);
/** @param {string} jpeg */
const pictureUrl = (jpeg) => `data:image/jpeg;base64,${jpeg}`;

/** @type {(node: HTMLElement, board: Board, cell: number) => void} */
function drawLines(node, board, cell) {
  const sum = board.sums[placeName(board, cell)];
  const has = (/** @type {number} */ bit) => Boolean((board.lines[cell] >> bit) & 1);
  const cageSides = (/** @type {string} */ width) =>
    [4, 5, 6, 7].map((bit) => (has(bit) ? width : "0")).join(" ");
  node.classList.toggle("border-right", has(1));
  node.classList.toggle("border-below", has(2));
  node.classList.toggle("shaded", has(8));
  if (board.lines[cell] & 0xf0) {
    node.classList.add("caged");
    node.style.cssText = `--cage: ${cageSides("1px")}; --inset: ${cageSides("3px")}`;
  }
  if (sum) node.dataset.sum = String(sum);
}

// Along an edge, each cell is labelled by the half of its name that the others do not share.
/** @type {(board: Board, side: string, stride: number) => Node} */
function labels(board, side, stride) {
  const halves = upTo(board.size).map((step) => cellName(board, step * stride).match(/[rc]\d+/g));
  const half = halves[0][0] === halves[1][0] ? 1 : 0;
  return element(
    "div",
    { className: `labels ${side}` },
    ...halves.map((name) => element("span", {}, name[half])),
  );
}

/** @type {(board: Board, picture?: Node) => Node} */
function figure(board, picture) {
  const layers = picture
    ? []
    : [
        [board.givens, "given"],
        [board.entries, "entry"],
        [board.answers, "answer"],
      ];
  /** @param {number} cell */
  const square = (cell) => {
    const [grid, role] = layers.find(([grid]) => digitAt(grid, cell)) ?? [];
    const highlight = board.highlights[placeName(board, cell)];
    const classes = [role, ...(page.editor?.marks(cell, highlight) ?? [highlight])];
    const onclick = () => perform((isMeant) => isMeant && page.editor?.pick(cell));
    const node = element(
      "div",
      { className: classes.filter(Boolean).join(" "), title: cellName(board, cell), onclick },
      grid && board.symbols[digitAt(grid, cell) - 1],
    );
    if (!picture) drawLines(node, board, cell);
    return node;
  };
  const isIrregular = board.rules.some((rule) => rule === "jigsaw" || rule === "killer");
  return element(
    "figure",
    {},
    labels(board, "columns", 1),
    labels(board, "rows", board.size),
    picture,
    element(
      "div",
      { className: `cells ${picture ? "marks" : "reading"} ${isIrregular ? "irregular" : ""}` },
      ...upTo(board.size ** 2).map(square),
    ),
  );
}

/** @param {Case} shown */
function figures({ board, jpeg }) {
  document.body.style.setProperty("--size", String(board.size));
  const picture =
    jpeg &&
    element("img", { src: pictureUrl(jpeg), alt: "The straightened grid", decoding: "sync" });
  return [
    picture ? figure(board, picture) : element("p", {}, "The picture cannot be shown."),
    figure(board),
  ];
}

// Each doubtful cell, enlarged beside what it may hold.
/** @param {Case} shown */
function rivals({ board, jpeg }) {
  return markedCells(board).map((cell) => {
    const share = 100 / (board.size - 1);
    const crop = element("div", { className: "crop", hidden: !jpeg });
    crop.style.backgroundImage = jpeg && `url(${pictureUrl(jpeg)})`;
    crop.style.backgroundPosition = `${(cell % board.size) * share}% ${Math.floor(cell / board.size) * share}%`;
    /** @param {Alternative} alternative */
    const choice = ({ digit, probability }) =>
      element(
        "button",
        {
          disabled: !page.shown.editing,
          onclick: () => perform((isMeant) => isMeant && page.editor.choose(cell, digit)),
        },
        board.symbols[digit - 1] ?? "empty",
        element("small", {}, `${Math.round(100 * probability)}%`),
      );
    const choices = board.alternatives
      .filter((rival) => rival.cell === placeName(board, cell))
      .map(choice);
    return (
      choices.length > 0 &&
      element("div", { className: "rivals" }, crop, cellName(board, cell), ...choices)
    );
  });
}
