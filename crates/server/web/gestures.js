/* exported listenToGestures */
/* global Drag, element */

/** One finger on the picture, from touching it to lifting. Distances are in the page's pixels. */
class Stroke {
  /** A tap is no longer than this, and strays no further. */
  static TAP = { milliseconds: 300, distance: 10 };
  /** A flick covers this distance downwards in this time before the finger lifts. */
  static FLICK = { milliseconds: 150, distance: 70 };
  /** A finger has swiped once it has moved this far. */
  static SWIPE = 24;

  #start;
  /** Where the last swipe ended. */
  #turn;
  /** The finger's newest places. The first is where it was when a flick would have begun. */
  #trail;
  #hasStrayed = false;
  /** @type {Drag | undefined} */
  #drag;

  /**
   * @param {PointerEvent} start
   * @param {HeldKeys} keys
   * @param {DOMStringMap} gestures The screen's, as `templates/gestures.html` gives them.
   */
  constructor(start, keys, gestures) {
    this.#start = start;
    this.#turn = start;
    this.#trail = [start];
    this.keys = keys;
    this.gestures = gestures;

    const picture = element("picture", HTMLElement).getBoundingClientRect();
    const isOnTheRight = start.clientX > picture.left + picture.width / 2;
    this.player = "sharesKeyboard" in keys.pad.dataset && isOnTheRight ? "2:" : "";
    if (gestures.drags && picture.width > 0) {
      const step = Number(gestures.step) * picture.width;
      const rules = { directions: gestures.drags.split(" "), step, fps: Number(gestures.fps) };
      this.#drag = new Drag(start, rules, (key) => this.#tap(key));
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    this.#remember(event);
    // A tap wobbles, which must not drag anything.
    if (!this.#hasStrayed) return;
    this.#drag?.moveTo(event);
    if ("holds" in this.gestures) this.#holdDirection(event);
  }

  /** @param {PointerEvent} event */
  lift(event) {
    this.#remember(event);
    const { tap, flick } = this.gestures;
    const isShort = event.timeStamp - this.#start.timeStamp <= Stroke.TAP.milliseconds;
    if (tap && isShort && !this.#hasStrayed) return this.#tap(tap);

    const { right, down } = Stroke.#way(this.#trail[0], event);
    if (!flick || down < Stroke.FLICK.distance || down < 2 * Math.abs(right)) return;
    if (this.#drag) this.#drag.endWithFlick(flick);
    else this.#tap(flick);
  }

  /** @param {PointerEvent} event */
  #remember(event) {
    this.#hasStrayed ||= Stroke.#way(this.#start, event).distance > Stroke.TAP.distance;
    this.#trail.push(event);
    while (this.#trail[1].timeStamp < event.timeStamp - Stroke.FLICK.milliseconds) this.#trail.shift();
  }

  /** @param {PointerEvent} event */
  #holdDirection(event) {
    const { right, down, distance } = Stroke.#way(this.#turn, event);
    if (distance < Stroke.SWIPE) return;
    const across = right > 0 ? "right" : "left";
    const along = down > 0 ? "down" : "up";
    const key = this.player + (Math.abs(right) > Math.abs(down) ? across : along);
    if (this.keys.heldBy(event.pointerId) !== key) this.keys.press(event.pointerId, key);
    this.#turn = event;
  }

  /** @param {string} key */
  #tap(key) {
    this.keys.press("gesture", this.player + key);
    this.keys.release("gesture");
  }

  /**
   * @param {PointerEvent} from
   * @param {PointerEvent} to
   */
  static #way(from, to) {
    const right = to.clientX - from.clientX;
    const down = to.clientY - from.clientY;
    return { right, down, distance: Math.hypot(right, down) };
  }
}

/**
 * Turns fingers on the picture into key words.
 * @param {HeldKeys} keys
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
function listenToGestures(keys, stage, signal) {
  const gestures = document.getElementById("gestures")?.dataset;
  if (!gestures) return;
  /** @type {Map<number, Stroke>} */
  const strokes = new Map();
  stage.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") strokes.set(event.pointerId, new Stroke(event, keys, gestures));
  }, { signal });
  stage.addEventListener("pointermove", (event) => strokes.get(event.pointerId)?.move(event), { signal });
  stage.addEventListener("pointerup", (event) => {
    strokes.get(event.pointerId)?.lift(event);
    strokes.delete(event.pointerId);
  }, { signal });
  stage.addEventListener("pointercancel", (event) => strokes.delete(event.pointerId), { signal });
}
