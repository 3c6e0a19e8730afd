/* exported CloseUp */
/* global element */

/** Shows one tile as large as the wall, and lets the spotlight go round them all. */
class CloseUp {
  /** How long the spotlight stays on a tile, unless the page's address says otherwise. */
  static SECONDS = 8;

  /** @type {Tile | undefined} */
  tile;
  /** @type {number | undefined} Runs while the spotlight is on. */
  #timer;
  #seconds;

  /**
   * @param {() => Tile[]} allTiles In their order.
   * @param {() => void} onChange
   */
  constructor(allTiles, onChange) {
    this.allTiles = allTiles;
    this.onChange = onChange;
    const wish = new URLSearchParams(location.search).get("spotlight");
    this.#seconds = Math.min(Math.max(Number(wish) || CloseUp.SECONDS, 1), 3600);
    if (wish !== null) this.#setSpotlight(true);

    element("previous", HTMLElement).onclick = () => this.#step(-1);
    element("next", HTMLElement).onclick = () => this.#step(1);
    element("back", HTMLElement).onclick = () => this.#close();
    element("spotlight", HTMLElement).onclick = () => this.#toggleSpotlight();
    addEventListener("keydown", (event) => this.#takeKey(event));
  }

  /** @param {Tile} tile */
  toggle(tile) {
    if (this.tile === tile) return this.#close();
    this.#show(tile);
    tile.button.focus();
  }

  /** Call this when tiles have come, gone or changed. */
  followTiles() {
    if (this.tile && !this.allTiles().includes(this.tile)) this.#show(undefined);
    if (!this.tile && this.#timer !== undefined) this.#moveSpotlight();
  }

  /** @param {KeyboardEvent} event */
  #takeKey({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    // A presenter's remote control sends the page keys.
    if (key === "ArrowLeft" || key === "PageUp") this.#step(-1);
    if (key === "ArrowRight" || key === "PageDown") this.#step(1);
    if (key === "Escape") this.#close();
    if (key.toLowerCase() === "s") this.#toggleSpotlight();
  }

  /** @param {number} direction */
  #step(direction) {
    if (!this.tile) return;
    const tiles = this.allTiles();
    this.#show(tiles.at((tiles.indexOf(this.tile) + direction) % tiles.length));
    // The new tile gets its whole time.
    this.#setSpotlight(this.#timer !== undefined);
  }

  #close() {
    const { tile } = this;
    this.#setSpotlight(false);
    this.#show(undefined);
    tile?.button.focus();
  }

  #toggleSpotlight() {
    if (this.#timer !== undefined) return this.#close();
    this.#setSpotlight(true);
    if (!this.tile) this.#moveSpotlight();
  }

  /** @param {boolean} isOn */
  #setSpotlight(isOn) {
    clearInterval(this.#timer);
    this.#timer = isOn ? setInterval(() => this.#moveSpotlight(), 1000 * this.#seconds) : undefined;
    element("spotlight", HTMLElement).setAttribute("aria-pressed", `${isOn}`);
  }

  /** It passes over those that have nothing to show, and puts nobody's crash on display. */
  #moveSpotlight() {
    const tiles = this.allTiles();
    const start = this.tile ? tiles.indexOf(this.tile) + 1 : 0;
    const next = [...tiles.slice(start), ...tiles.slice(0, start)].find((tile) => tile.isWorthShowing);
    if (next !== this.tile) this.#show(next);
  }

  /** @param {Tile | undefined} tile */
  #show(tile) {
    this.tile = tile;
    element("close-up", HTMLElement).hidden = !tile;
    element("tiles", HTMLElement).style.visibility = tile ? "hidden" : "";
    element("close-up-place", HTMLElement).replaceChildren(...(tile ? [tile.button] : []));
    this.onChange();
  }
}
