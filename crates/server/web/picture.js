/* exported Picture */
/* global decodeGifImage, drawStrokes */

/** Draws a screen's images on a canvas, and keeps that as large and as crisp as it can be. */
class Picture {
  /** Pixels with holes in them go by way of this, because `putImageData` would copy the holes. */
  static #scratch = document.createElement("canvas");

  #context;
  #isPhotograph = false;
  #isWindow = false;
  /** The pixels that it had when it was last put in the middle of the stage. */
  #centredArea = 0;
  #observer = new ResizeObserver(() => this.#fit());
  #listening = new AbortController();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} stage The area that the picture should fill.
   */
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.stage = stage;
    this.#context = Picture.#contextOf(canvas, { alpha: false });
    this.#observer.observe(stage);
    // Zooming, or a move to another display, changes the size of a pixel.
    addEventListener("resize", () => this.#fit(), { signal: this.#listening.signal });
  }

  /** Lets go of the canvas. */
  discard() {
    this.#observer.disconnect();
    this.#listening.abort();
  }

  /** @param {ServerRecord} record An image. */
  async draw({ kind, body }) {
    const numbers = new DataView(body.buffer);
    const [width, height, left, top] = [0, 2, 4, 6].map((at) => numbers.getUint16(at, true));
    const bytes = body.subarray(8);
    if (kind === "strokes") return drawStrokes(this.#context, bytes, top);
    if (kind === "gif") {
      this.#resize(width, height);
      return this.#drawGifImage(bytes, left, top);
    }
    const file = new Blob([bytes], { type: `image/${kind}` });
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
    this.#resize(width, height);
    this.#context.drawImage(bitmap, left, top);
    bitmap.close();
  }

  /**
   * A photograph is enlarged smoothly, and a drawn picture as squares.
   * @param {boolean} isPhotograph
   */
  setPhotograph(isPhotograph) {
    if (this.#isPhotograph === isPhotograph) return;
    this.#isPhotograph = isPhotograph;
    this.#fit();
  }

  /**
   * A window keeps its own size where that fits, because its text would blur.
   * @param {boolean} isWindow
   */
  setWindow(isWindow) {
    this.#isWindow = isWindow;
    this.#fit();
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {number} x
   * @param {number} y
   */
  #drawGifImage(bytes, x, y) {
    const { left, top, image, isOpaque } = decodeGifImage(bytes);
    if (isOpaque) return this.#context.putImageData(image, x + left, y + top);

    const { width, height } = image;
    const scratch = Picture.#scratch;
    if (scratch.width < width) scratch.width = width;
    if (scratch.height < height) scratch.height = height;
    Picture.#contextOf(scratch).putImageData(image, 0, 0);
    this.#context.drawImage(scratch, 0, 0, width, height, x + left, y + top, width, height);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    const { canvas } = this;
    if (!canvas.hidden && canvas.width === width && canvas.height === height) return;
    const hasGrown = !canvas.hidden && width * height > this.#centredArea;
    const mustStay = this.#isWindow && hasGrown && canvas.matches(":hover");
    const corner = canvas.getBoundingClientRect();
    Object.assign(canvas, { width, height, hidden: false });
    this.#fit();
    if (mustStay) this.#stayAt(corner);
    else this.#centredArea = width * height;
  }

  /**
   * A menu that hangs over a window's edge makes the picture larger. That must not move the menu
   * from under the pointer, as long as the stage has room.
   * @param {DOMRect} corner
   */
  #stayAt({ left, top }) {
    const [area, stage] = [this.canvas.getBoundingClientRect(), this.stage.getBoundingClientRect()];
    const x = Math.min(left, stage.right - area.width) - area.left;
    const y = Math.min(top, stage.bottom - area.height) - area.top;
    Object.assign(this.canvas.style, { left: `${x}px`, top: `${y}px` });
  }

  /** Gives every pixel of a drawn frame the same whole number of the screen's pixels. */
  #fit() {
    const { width, height, style } = this.canvas;
    const mayGrow = !this.#isWindow || "full" in document.body.dataset || matchMedia("(pointer: coarse)").matches;
    const room = Math.min(this.stage.clientWidth / width, this.stage.clientHeight / height, mayGrow ? Infinity : 1);
    const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
    // Where that would waste much of the stage, size matters more than even pixels.
    const isWorthIt = whole >= (devicePixelRatio < 2 ? 0.8 : 0.95) * room;
    const scale = isWorthIt && !this.#isPhotograph ? whole : room;
    const hasSquares = !this.#isPhotograph && (scale === whole || scale * devicePixelRatio >= 2);
    style.left = style.top = "";
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
    style.imageRendering = hasSquares ? "pixelated" : "auto";
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {CanvasRenderingContext2DSettings} [settings]
   */
  static #contextOf(canvas, settings) {
    const context = canvas.getContext("2d", settings);
    if (!context) throw new Error("this browser can't draw on a canvas");
    return context;
  }
}
