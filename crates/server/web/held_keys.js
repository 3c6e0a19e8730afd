/* exported HeldKeys */

/** The keys that this page holds down, through a keyboard or fingers. */
class HeldKeys {
  /** @type {Map<string | number, string>} The key that each physical key or finger holds. */
  #held = new Map();

  /**
   * @param {(words: string) => void} send Takes key words, of at most 3000 characters.
   * @param {HTMLFormElement} pad Its buttons light up.
   * @param {AbortSignal} signal Ends all listening, when the controls are renewed.
   */
  constructor(send, pad, signal) {
    this.send = send;
    this.pad = pad;
    addEventListener("pointerup", (event) => this.release(event.pointerId), { signal });
    addEventListener("pointercancel", (event) => this.release(event.pointerId), { signal });
    // A key that is let go in another window is never reported.
    addEventListener("blur", () => [...this.#held.keys()].forEach((by) => this.release(by)), { signal });
  }

  /**
   * The key that a physical key or a finger holds.
   * @param {string | number} by
   */
  heldBy(by) {
    return this.#held.get(by);
  }

  /**
   * @param {string | number} by The physical key or the finger.
   * @param {string} key
   * @param {string} [text] What it types, if that must arrive together with it.
   */
  press(by, key, text) {
    this.release(by);
    this.#held.set(by, key);
    this.send(text ? `${key} text=${encodeURIComponent(text)}` : key);
    this.#light(key, true);
  }

  /** @param {string | number} by */
  release(by) {
    const key = this.#held.get(by);
    this.#held.delete(by);
    // W and the up arrow are one key, which stays down while either of them is.
    if (!key || [...this.#held.values()].includes(key)) return;
    this.send(`-${key}`);
    this.#light(key, false);
  }

  /**
   * @param {string} key
   * @param {boolean} isHeld
   */
  #light(key, isHeld) {
    this.pad.querySelector(`[data-key="${CSS.escape(key)}"]`)?.classList.toggle("held", isHeld);
  }
}
