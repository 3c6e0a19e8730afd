/* exported Drag */

/** A finger that drags something along, with one press of a direction for each step of its way. */
class Drag {
  /** @type {Record<string, string>} */
  static #OPPOSITES = { up: "down", down: "up", left: "right", right: "left" };

  /** Presses go out a little more slowly than ticks, so that two seldom meet in one. */
  static #TICKS_A_PRESS = 1.15;

  /** Where the finger was at its last step. */
  #x;
  #y;
  /** @type {string[]} A game may take two presses within a tick for one, so they wait their turn. */
  #waiting = [];
  #isPausing = false;

  /**
   * @param {PointerEvent} start
   * @param {{ directions: string[], step: number, fps: number }} rules The step is in the page's pixels.
   * @param {(key: string) => void} tap Presses a key and lets go.
   */
  constructor(start, rules, tap) {
    this.#x = start.clientX;
    this.#y = start.clientY;
    this.rules = rules;
    this.tap = tap;
  }

  /** @param {PointerEvent} event */
  moveTo({ clientX: x, clientY: y }) {
    const { directions, step } = this.rules;
    const across = x > this.#x ? "right" : "left";
    const along = y > this.#y ? "down" : "up";
    // A way that nothing can follow doesn't have to be gone back.
    if (!directions.includes(across)) this.#x = x;
    if (!directions.includes(along)) this.#y = y;

    // No finger moves straight, so a step one way forgives the drift the other way.
    const right = x - this.#x;
    const down = y - this.#y;
    const steps = Math.floor(Math.max(Math.abs(right), Math.abs(down)) / step);
    if (steps === 0) return;
    if (Math.abs(right) > Math.abs(down)) {
      this.#x += Math.sign(right) * steps * step;
      this.#y = y;
      this.#add(across, steps);
    } else {
      this.#x = x;
      this.#y += Math.sign(down) * steps * step;
      this.#add(along, steps);
    }
  }

  /**
   * Presses `key` in place of the steps downwards that still wait, but after the others.
   * @param {string} key
   */
  endWithFlick(key) {
    this.#waiting = this.#waiting.filter((waiting) => waiting !== "down");
    this.#add(key, 1);
  }

  /**
   * @param {string} key
   * @param {number} count
   */
  #add(key, count) {
    for (let added = 0; added < count; added++) {
      const undoesLast = key in Drag.#OPPOSITES && this.#waiting.at(-1) === Drag.#OPPOSITES[key];
      if (undoesLast) this.#waiting.pop();
      else this.#waiting.push(key);
    }
    if (!this.#isPausing) this.#sendNext();
  }

  #sendNext() {
    const key = this.#waiting.shift();
    this.#isPausing = key !== undefined;
    if (key === undefined) return;
    this.tap(key);
    setTimeout(() => this.#sendNext(), (Drag.#TICKS_A_PRESS * 1000) / this.rules.fps);
  }
}
