/* exported ReplayPlayer */

/** Plays the lead-up of a failure in a loop, and lets the student step through it. */
class ReplayPlayer {
  /** How long a tick shows, in milliseconds. The last ones matter most. */
  static PACE = 160;
  static LAST_PACES = [2200, 800, 500, 300];

  /** @type {HTMLElement[]} */
  #steps;
  #slider;
  #toggleButton;
  #index = 0;
  /** @type {number | undefined} It runs unless the player is paused. */
  #timer;

  /**
   * A player for this `replay`, unless that has no lead-up.
   * @param {Element} replay
   */
  static of(replay) {
    const controls = replay.querySelector(".player");
    return controls instanceof HTMLElement ? new ReplayPlayer(replay, controls) : undefined;
  }

  /**
   * @param {Element} replay
   * @param {HTMLElement} controls
   */
  constructor(replay, controls) {
    this.#steps = /** @type {HTMLElement[]} */ ([...replay.querySelectorAll(".step")]);
    this.#slider = /** @type {HTMLInputElement} */ (controls.querySelector("input"));
    const [back, toggle, forward] = controls.querySelectorAll("button");
    this.#toggleButton = toggle;
    // These replace the handlers of an earlier player.
    back.onclick = () => this.pauseAt(this.#index - 1);
    forward.onclick = () => this.pauseAt(this.#index + 1);
    toggle.onclick = () => this.#toggle();
    this.#slider.oninput = () => this.pauseAt(this.#slider.valueAsNumber);
    this.#slider.onpointerdown = () => this.pause();
    controls.hidden = false;
  }

  /** The step at which it is paused, if it is. */
  get pausedAt() {
    return this.#timer === undefined ? this.#index : undefined;
  }

  start() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.pauseAt(Infinity);
    else this.#playFrom(0);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#toggleButton.textContent = "Play";
  }

  /** @param {number} index */
  pauseAt(index) {
    this.pause();
    this.#show(Math.max(0, Math.min(index, this.#steps.length - 1)));
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    // The messages scroll by these keys, and Space presses a button unless that is chosen already.
    const isTaken = event.target instanceof Element && event.target.matches(event.key === " " ? "pre, button:not([aria-current=true])" : "pre");
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") this.pauseAt(this.#index - 1);
    else if (event.key === "ArrowRight") this.pauseAt(this.#index + 1);
    else if (event.key === "Home") this.pauseAt(0);
    else if (event.key === "End") this.pauseAt(Infinity);
    else if (event.key === " ") this.#toggle();
    else return;
    event.preventDefault();
  }

  #toggle() {
    if (this.#timer === undefined) this.#playFrom(this.#index + 1);
    else this.pause();
  }

  /** @param {number} index */
  #playFrom(index) {
    this.#show(index % this.#steps.length);
    this.#toggleButton.textContent = "Pause";
    const pace = ReplayPlayer.LAST_PACES[this.#steps.length - 1 - this.#index] ?? ReplayPlayer.PACE;
    this.#timer = setTimeout(() => this.#playFrom(this.#index + 1), pace);
  }

  /** @param {number} index */
  #show(index) {
    this.#index = index;
    this.#steps.forEach((step, at) => (step.hidden = at !== index));
    this.#slider.valueAsNumber = index;
    this.#slider.setAttribute("aria-valuetext", this.#steps[index].querySelector(".tick")?.textContent ?? "");
  }
}
