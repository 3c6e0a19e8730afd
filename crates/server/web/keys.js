/* exported Keys */

/** Sends key words to the server, in order: over a WebSocket, or by POST while there is none. */
class KeySender {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string[]} */
  #waiting = [];
  #isPosting = false;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
    this.connect();
  }

  /** Opens the WebSocket, unless it is open or opening. */
  connect() {
    if (this.#socket && this.#socket.readyState !== WebSocket.CLOSED) return;
    this.#socket = new WebSocket(this.url.replace(/^http/, "ws"));
  }

  /** @param {string} word */
  send(word) {
    this.#waiting.push(word);
    this.#flush();
  }

  async #flush() {
    if (this.#isPosting || this.#waiting.length === 0) return;
    const words = this.#waiting.splice(0).join(" ");
    if (this.#socket?.readyState === WebSocket.OPEN) return this.#socket.send(words);
    this.#isPosting = true;
    // Keys for a server that is away are dropped: later they would only do harm.
    // In this mode no origin is named, which a server behind a proxy might take for a foreign one.
    await fetch(this.url, { method: "POST", mode: "same-origin", body: words, keepalive: true }).catch(() => {});
    this.#isPosting = false;
    this.#flush();
  }
}

/** Turns the keyboard, the pad's buttons and swipes on the picture into key words. */
class Keys {
  /** @type {Record<string, string>} */
  static NAMES = {
    arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right",
    w: "up", a: "left", s: "down", d: "right", " ": "space", enter: "enter",
  };

  /** A finger has swiped once it has moved this many pixels. */
  static SWIPE = 24;

  /** @type {Map<string | number, string>} The key that each physical key or finger holds. */
  #held = new Map();

  /**
   * @param {HTMLFormElement} pad
   * @param {HTMLElement} stage
   */
  constructor(pad, stage) {
    this.pad = pad;
    this.sender = new KeySender(pad.action);
    this.#listenToKeyboard();
    this.#listenToPad();
    this.#listenToSwipes(stage);
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    // A key that is let go in another window is never reported.
    addEventListener("blur", () => [...this.#held.keys()].forEach((by) => this.#release(by)));
  }

  #listenToKeyboard() {
    addEventListener("keydown", (event) => {
      const key = Keys.#nameOf(event);
      if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
      const isOnControl = event.target instanceof Element && event.target.matches("a, button, summary");
      if (isOnControl && (key === "space" || key === "enter")) return;
      event.preventDefault();
      const isSecondPlayers = "sharesKeyboard" in this.pad.dataset && event.key.startsWith("Arrow");
      if (!event.repeat) this.#press(event.code, isSecondPlayers ? `2:${key}` : key);
    });
    addEventListener("keyup", (event) => this.#release(event.code));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {string | undefined}
   */
  static #nameOf(event) {
    // On a keyboard without Latin letters, a key goes by its place.
    const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
    const name = (/^[a-z0-9]$/i.test(event.key) ? event.key : (place ?? event.key)).toLowerCase();
    return Keys.NAMES[name] ?? (/^[a-z0-9]$/.test(name) ? name : undefined);
  }

  #listenToPad() {
    for (const button of this.pad.querySelectorAll("button")) {
      const key = button.dataset.key ?? "";
      button.addEventListener("pointerdown", (event) => {
        // The button takes no focus, so that Space stays with the game.
        event.preventDefault();
        this.#press(event.pointerId, key);
      });
      button.addEventListener("click", (event) => {
        event.preventDefault();
        const isFromKeyboard = event.detail === 0;
        if (isFromKeyboard) this.sender.send(button.value);
      });
    }
    this.pad.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * A swipe holds its direction until the finger turns or lifts. A tap is Space.
   * @param {HTMLElement} stage
   */
  #listenToSwipes(stage) {
    /** @type {PointerEvent | undefined} */
    let from;
    stage.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse") from = event;
    });
    stage.addEventListener("pointermove", (event) => {
      if (from?.pointerId !== event.pointerId) return;
      const [right, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
      if (Math.hypot(right, down) < Keys.SWIPE) return;
      const isLevel = Math.abs(right) > Math.abs(down);
      const key = isLevel ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up";
      if (this.#held.get(event.pointerId) !== key) this.#press(event.pointerId, key);
      from = event;
    });
    stage.addEventListener("pointerup", (event) => {
      if (from?.pointerId !== event.pointerId) return;
      if (!this.#held.has(event.pointerId)) this.#press(event.pointerId, "space");
      from = undefined;
    });
  }

  /**
   * @param {string | number} by The physical key or the finger.
   * @param {string} key
   */
  #press(by, key) {
    this.#release(by);
    this.#held.set(by, key);
    this.sender.send(key);
    this.#light(key, true);
  }

  /** @param {string | number} by */
  #release(by) {
    const key = this.#held.get(by);
    this.#held.delete(by);
    // W and the up arrow are one key, which stays down while either of them is.
    if (!key || [...this.#held.values()].includes(key)) return;
    this.sender.send(`-${key}`);
    this.#light(key, false);
  }

  /**
   * @param {string} key
   * @param {boolean} isHeld
   */
  #light(key, isHeld) {
    this.pad.querySelector(`[data-key="${key}"]`)?.classList.toggle("held", isHeld);
  }
}
