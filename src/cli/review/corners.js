// Four corners to drag round a grid that was not found. They are shares of the picture's sides.

const NUDGE = 0.005;

class Corners {
  points = [
    [0.15, 0.15],
    [0.85, 0.15],
    [0.85, 0.85],
    [0.15, 0.85],
  ];
  selected = 0;
  /** @type {HTMLElement} */
  frame;
  /** @type {HTMLElement[]} */
  handles;

  /** @param {number[]} size */
  inPixels([width, height]) {
    return this.points.map(([x, y]) => [x * width, y * height]);
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.points[this.selected] = [x, y].map((share) => Math.max(0, Math.min(share, 1)));
  }

  /** @type {(step: number[]) => void} */
  nudge([down, right]) {
    const [x, y] = this.points[this.selected];
    this.moveTo(x + right * NUDGE, y + down * NUDGE);
  }

  selectNext() {
    this.selected = (this.selected + 1) % 4;
  }

  // The picture is loaded once, however often the page is drawn.
  /** @param {string} src */
  node(src) {
    this.frame ??= this.#build(src);
    this.#place();
    return this.frame;
  }

  /** @param {string} src */
  #build(src) {
    const frame = element("div", { className: "whole" });
    frame.innerHTML = '<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polygon/></svg>';
    frame.prepend(element("img", { src, alt: "The whole picture", draggable: false }));
    this.handles = upTo(4).map((index) => {
      const handle = element("div", { className: "corner", title: `Corner ${index + 1}` });
      handle.onpointerdown = ({ pointerId }) => {
        handle.setPointerCapture(pointerId);
        this.selected = index;
      };
      handle.onpointermove = ({ pointerId, clientX, clientY }) => {
        if (!handle.hasPointerCapture(pointerId)) return;
        const { left, top, width, height } = frame.getBoundingClientRect();
        this.moveTo((clientX - left) / width, (clientY - top) / height);
        this.#place();
      };
      return handle;
    });
    frame.append(...this.handles);
    return frame;
  }

  #place() {
    this.frame.querySelector("polygon").setAttribute("points", this.points.join(" "));
    this.handles.forEach((handle, index) => {
      const [x, y] = this.points[index];
      handle.style.cssText = `left: ${100 * x}%; top: ${100 * y}%`;
      handle.classList.toggle("selected", index === this.selected);
    });
  }
}
