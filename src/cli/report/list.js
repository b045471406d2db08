// The list of cases. Only the rows in sight exist, so it can be as long as it likes.

const ROW_HEIGHT = 40;

/** @type {(head: Head, place: number) => Node} */
function row(head, place) {
  const folderEnd = Math.max(head.title.lastIndexOf("/"), head.title.lastIndexOf("\\")) + 1;
  /** @type {(tag: "span" | "small", text: string) => Node} */
  const line = (tag, text) => element(tag, {}, element("bdi", { dir: "ltr" }, text));
  const state = [head.title.slice(0, folderEnd), head.outcome || head.group.toLowerCase()]
    .filter(Boolean)
    .join(" · ");
  const choice = element(
    "button",
    {
      tabIndex: -1,
      title: head.title,
      ariaCurrent: String(place === page.place),
      onclick: () => perform(() => openCase(place)),
    },
    line("span", head.title.slice(folderEnd)),
    line("small", state),
  );
  return element("li", { style: `top: ${place * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px` }, choice);
}

function showList() {
  const { scrollTop, clientHeight } = byId("scroller");
  const first = Math.floor(scrollTop / ROW_HEIGHT);
  const inSight = page.matching.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1);
  byId("list").replaceChildren(...inSight.map((head, index) => row(head, first + index)));
}

function scrollToCurrent() {
  const scroller = byId("scroller");
  const top = page.place * ROW_HEIGHT;
  byId("list").style.height = `${page.matching.length * ROW_HEIGHT}px`;
  const isInSight =
    top >= scroller.scrollTop && top + ROW_HEIGHT <= scroller.scrollTop + scroller.clientHeight;
  if (!isInSight) scroller.scrollTop = top - (scroller.clientHeight - ROW_HEIGHT) / 2;
}
