/* exported Pointer */

/** Turns the mouse, a pen or a finger on the picture into the pointer's words. */
class Pointer {
  /** @type {[string, number][]} Each button's word, and its bit in `PointerEvent.buttons`. */
  static BUTTONS = [["mouse1", 1], ["mouse2", 4], ["mouse3", 2]];
  /** A trackpad scrolls this many pixels for one notch. */
  static NOTCH = 100;
  /** After this many milliseconds without the wheel, a new turn begins. */
  static WHEEL_PAUSE = 250;

  /** The word of the place that was sent last. */
  #place = "";
  /** The buttons that the program takes to be down, as bits. */
  #buttons = 0;
  /** @type {number | undefined} The mouse, pen or finger that holds them. */
  #holder;
  /** The pixels that were scrolled since the last notch, and in which direction and when. */
  #scroll = { pixels: 0, direction: 0, time: 0 };

  /**
   * @param {(words: string) => void} send
   * @param {HTMLCanvasElement} canvas
   * @param {() => [number, number] | undefined} frameSize
   * @param {AbortSignal} signal
   */
  constructor(send, canvas, frameSize, signal) {
    this.send = send;
    this.canvas = canvas;
    this.frameSize = frameSize;
    canvas.addEventListener("pointerdown", (event) => this.#grab(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.#follow(event), { signal });
    canvas.addEventListener("pointerup", (event) => this.#follow(event), { signal });
    canvas.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId === this.#holder) this.#letGo();
    }, { signal });
    addEventListener("blur", () => this.#letGo(), { signal });
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event), { signal, passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    // A quick stroke would count as a fling, which swallows the next tap on a button.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { signal, passive: false });
    // The middle button would start to scroll, or on Linux paste.
    for (const type of /** @type {const} */ (["mousedown", "mouseup"])) {
      canvas.addEventListener(type, (event) => {
        if (event.button === 1) event.preventDefault();
      }, { signal });
    }
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (this.#holder !== undefined) return;
    this.#holder = event.pointerId;
    // The drag is then reported to its end, wherever that is.
    this.canvas.setPointerCapture(event.pointerId);
    this.#follow(event);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    // There is one pointer, so a second finger or a resting palm is ignored.
    const isHolder = event.pointerId === this.#holder;
    if (!isHolder && (this.#holder !== undefined || event.pointerType === "touch")) return;
    // A browser reports one move for each frame that it draws, and keeps the others within it.
    for (const passed of event.getCoalescedEvents?.() ?? []) this.#moveTo(passed);
    if (isHolder && event.buttons !== this.#buttons) this.#setButtons(event.buttons, this.#placeOf(event));
    else this.#moveTo(event);
    if (event.buttons === 0) this.#holder = undefined;
  }

  #letGo() {
    this.#setButtons(0, "");
    this.#holder = undefined;
  }

  /** @param {MouseEvent} event */
  #moveTo(event) {
    const place = this.#placeOf(event);
    if (place && place !== this.#place) this.send(place);
    this.#place = place;
  }

  /**
   * @param {number} buttons
   * @param {string} place
   */
  #setButtons(buttons, place) {
    const changed = Pointer.BUTTONS.filter(([, bit]) => (buttons ^ this.#buttons) & bit);
    const words = changed.map(([word, bit]) => (buttons & bit ? word : `-${word}`));
    // A press always says where, because the program may have restarted, or heard another page.
    const isPress = (buttons & ~this.#buttons) !== 0;
    if (place && (isPress || place !== this.#place)) words.unshift(place);
    if (words.length > 0) this.send(words.join(" "));
    this.#buttons = buttons;
    this.#place = place;
  }

  /**
   * The word for the frame's pixel under the pointer, or for the nearest.
   * @param {MouseEvent} event
   */
  #placeOf({ clientX, clientY }) {
    const [width, height] = this.frameSize() ?? [0, 0];
    const area = this.canvas.getBoundingClientRect();
    if (width === 0 || area.width === 0) return "";
    /** @type {(share: number, count: number) => number} */
    const pixel = (share, count) => Math.max(0, Math.min(Math.floor(share * count), count - 1));
    const x = pixel((clientX - area.left) / area.width, width);
    const y = pixel((clientY - area.top) / area.height, height);
    return `@${x},${y}`;
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    // With Ctrl, and in a pinch, the browser zooms the page.
    if (event.ctrlKey) return;
    // Somebody who scrolls a notebook only passes over the picture, until they have clicked it.
    if (window !== parent && !document.hasFocus()) return;
    event.preventDefault();
    const notches = this.#notchesOf(event);
    if (notches === 0) return;
    this.#place = this.#placeOf(event);
    this.send(this.#place + (event.deltaY < 0 ? " wheelup" : " wheeldown").repeat(notches));
  }

  /**
   * A mouse's notch is one large step, of a size that differs between systems. A trackpad sends
   * many small ones, which add up. The first step always counts, so that the least turn has an effect.
   * @param {WheelEvent} event
   */
  #notchesOf({ deltaMode, deltaX, deltaY, timeStamp }) {
    if (Math.abs(deltaY) <= Math.abs(deltaX)) return 0;
    // The unit is a pixel, a line or a page. A notch is three to six lines.
    const step = Math.abs(deltaY) * [1, Pointer.NOTCH / 6, Pointer.NOTCH][deltaMode];
    const { pixels, direction, time } = this.#scroll;
    const isFirst = Math.sign(deltaY) !== direction || timeStamp - time > Pointer.WHEEL_PAUSE;
    const isDue = isFirst || step >= Pointer.NOTCH / 2 || pixels + step >= Pointer.NOTCH;
    this.#scroll = { pixels: isDue ? 0 : pixels + step, direction: Math.sign(deltaY), time: timeStamp };
    return isDue ? Math.max(1, Math.min(Math.floor(step / Pointer.NOTCH), 10)) : 0;
  }
}
