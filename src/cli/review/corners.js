// Four corners to drag round a grid that was not found. They are shares of the picture's sides.

const NUDGE = 0.005;

class Corners {
  points = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
  selected = 0;

  inPixels([width, height]) {
    return this.points.map(([x, y]) => [x * width, y * height]);
  }

  moveTo(x, y) {
    this.points[this.selected] = [x, y].map(share => Math.max(0, Math.min(share, 1)));
  }

  nudge(down, right) {
    const [x, y] = this.points[this.selected];
    this.moveTo(x + right * NUDGE, y + down * NUDGE);
  }

  // The picture is loaded once, however often the page is drawn.
  node(src) {
    this.frame ??= this.#build(src);
    this.#place();
    return this.frame;
  }

  #build(src) {
    const frame = element("div", { className: "whole" });
    frame.innerHTML = '<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polygon/></svg>';
    frame.prepend(element("img", { src, alt: "The whole picture", draggable: false }));
    const handle = index => element("div", {
      className: "corner",
      title: `Corner ${index + 1}`,
      onpointerdown: event => {
        event.target.setPointerCapture(event.pointerId);
        this.selected = index;
      },
      onpointermove: event => {
        if (!event.target.hasPointerCapture(event.pointerId)) return;
        const { left, top, width, height } = frame.getBoundingClientRect();
        this.moveTo((event.clientX - left) / width, (event.clientY - top) / height);
        this.#place();
      },
    });
    frame.append(...upTo(4).map(handle));
    return frame;
  }

  #place() {
    this.frame.querySelector("polygon").setAttribute("points", this.points.join(" "));
    this.frame.querySelectorAll(".corner").forEach((handle, index) => {
      const [x, y] = this.points[index];
      handle.style.cssText = `left: ${100 * x}%; top: ${100 * y}%`;
      handle.classList.toggle("selected", index === this.selected);
    });
  }
}

