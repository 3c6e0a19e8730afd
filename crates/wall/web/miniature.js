/* exported Miniature */

/**
 * A browser shrinks a canvas by looking at only some of its pixels, so in a small tile thin lines
 * would vanish. There, a copy that is shrunk with care stands in for the canvas.
 */
class Miniature {
  /** The browser's own way is good enough up to this factor. */
  static HARMLESS_FACTOR = 1.7;

  #copy = document.createElement("canvas");
  #isDue = false;
  #observer = new ResizeObserver(() => this.fit());

  /** @param {HTMLCanvasElement} original */
  constructor(original) {
    this.original = original;
    this.#copy.hidden = true;
    original.after(this.#copy);
    this.#observer.observe(original);
  }

  /** Call this when the original has changed. */
  update() {
    if (this.#copy.hidden || this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  discard() {
    this.#observer.disconnect();
  }

  /** Call this when the original has another number of pixels. */
  fit() {
    const { clientWidth, clientHeight, style } = this.original;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
    const isNeeded = width * height > 0 && this.original.width > Miniature.HARMLESS_FACTOR * width;
    this.#copy.hidden = !isNeeded;
    style.visibility = isNeeded ? "hidden" : "";
    if (!isNeeded) return;
    Object.assign(this.#copy, { width, height });
    this.#copy.style.width = `${clientWidth}px`;
    this.#draw();
  }

  #draw() {
    const context = this.#copy.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.original, 0, 0, this.#copy.width, this.#copy.height);
  }
}
