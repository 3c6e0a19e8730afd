/* exported Picture */

/**
 * What `status.json` says.
 * @typedef {object} Status
 * @property {string} run_id
 * @property {string} server_id
 * @property {number} width
 * @property {number} height
 * @property {number} viewers
 * @property {number} bytes_streamed
 * @property {boolean} full The server takes no more streams.
 * @property {boolean} stale The server is an edge that has lost its origin.
 */

/** Keeps the live picture connected, current and crisp. */
class Picture {
  /** A browser holds on to all of an endless GIF. After this many bytes, stills take over. */
  static GIF_BYTES = 32e6;
  /** WebKit stops loading anything from a host after six multipart streams in one page. */
  static MAX_STREAMS = 5;
  /** A stream that shows nothing for this many milliseconds is held back by a proxy. */
  static PATIENCE = 4000;

  /** @type {"stream" | "multipart" | "polling"} */
  #mode;
  #streams = 1;
  isTurnedAway = false;
  #blankSince = performance.now();
  #isBroken = false;
  /** @type {Status | undefined} The status when the picture was connected. */
  #first;
  #size = { width: 0, height: 0 };

  /**
   * @param {HTMLImageElement} image
   * @param {HTMLElement} stage The area that the picture should fill.
   */
  constructor(image, stage) {
    this.image = image;
    this.stage = stage;
    this.#mode = image.src.includes("as=multipart") ? "multipart" : "stream";
    this.#isBroken = image.complete && image.naturalWidth === 0;
    image.addEventListener("error", () => (this.#isBroken = true));
    image.addEventListener("load", () => {
      if (this.#mode === "polling") setTimeout(() => this.#poll(), 50);
    });
    // A hidden picture falls behind, and would replay its backlog when it shows again.
    document.addEventListener("visibilitychange", () => this.reconnect());
    if (document.hidden) this.reconnect();
    new ResizeObserver(() => this.#fit()).observe(stage);
  }

  /** Drops the stream and, unless the page is hidden, starts a new one. */
  reconnect() {
    // Assigning `src` alone would leave the old stream open, and the new one would never paint.
    this.image.removeAttribute("src");
    this.#isBroken = false;
    this.#first = undefined;
    this.#blankSince = performance.now();
    if (document.hidden) return;
    if (this.#mode === "polling") return this.#poll();

    const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
    if (isWebKit && ++this.#streams > Picture.MAX_STREAMS) return location.reload();
    const form = this.#mode === "multipart" ? "as=multipart&" : "";
    this.image.src = `live.gif?${form}view=${Math.random()}`;
  }

  /**
   * Mends whatever the server's status shows to be wrong.
   * @param {Status} status
   */
  check(status) {
    const first = (this.#first ??= status);
    const wasResized = first.width > 0 && (first.width !== status.width || first.height !== status.height);
    // A page that was turned away waits for a place. Polling would cost the server far more.
    this.isTurnedAway = status.full && this.#isBroken && this.#mode !== "polling";
    const isBlank = status.width > 0 && this.image.naturalWidth === 0 && !this.#isBroken;
    if (!isBlank) this.#blankSince = performance.now();
    this.#size = status;
    this.#fit();
    if (this.isTurnedAway) return;

    if (this.#mode !== "polling" && performance.now() - this.#blankSince > Picture.PATIENCE) {
      this.#mode = "polling";
    } else if (this.#mode === "stream" && status.bytes_streamed - first.bytes_streamed > Picture.GIF_BYTES) {
      this.#mode = "multipart";
    } else if (!this.#isBroken && !wasResized) {
      if (first.width === 0) this.#first = status;
      return;
    }
    this.reconnect();
  }

  #poll() {
    if (!document.hidden) this.image.src = `still.png?view=${Math.random()}`;
  }

  /** Gives every pixel of the frame the same whole number of the screen's pixels. */
  #fit() {
    const { width, height } = this.#size;
    if (width === 0) return;
    const room = Math.min(this.stage.clientWidth / width, this.stage.clientHeight / height);
    const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
    // Where that would waste much of the stage, size matters more than even pixels.
    const scale = whole >= (devicePixelRatio < 2 ? 0.8 : 0.95) * room ? whole : room;
    this.image.style.width = `${width * scale}px`;
    this.image.style.height = `${height * scale}px`;
    this.image.style.imageRendering = scale * devicePixelRatio < 2 && scale !== whole ? "auto" : "";
  }
}
