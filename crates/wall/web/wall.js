// The server puts the other scripts before this one, all in one element inside the page.
/* global element, setText, showInvitation, Channel, CloseUp, Grid, HostDesk, ScreenState, Tile */

/**
 * What the wall says about itself. `src/listing.rs` makes it.
 * @typedef {object} Bulletin
 * @property {string} version
 * @property {Listed[]} tiles In the order in which they came.
 * @property {boolean} is_shared Others than its own program can add to it.
 * @property {boolean} is_open
 * @property {string | null} code
 * @property {{ blocked: string[], projector_url: string } | null} for_host
 */

/** The page. It is the `Subscriber` of the bulletin, and keeps a tile for each screen in that. */
class Wall {
  name = "";
  /** @type {Tile[]} In their order on the wall. */
  #tiles = [];
  #state = new ScreenState();
  #isRefreshDue = false;

  constructor() {
    this.frame = element("wall", HTMLElement);
    this.frame.hidden = false;
    this.token = this.frame.dataset.token ?? new URLSearchParams(location.search).get("token");
    this.grid = new Grid(element("tiles", HTMLElement));
    this.desk = new HostDesk(this.token);
    this.closeUp = new CloseUp(() => this.#tiles, () => this.#refresh());
    this.channel = new Channel(new URL("channel", location.href).href, [this]);
    new ResizeObserver(() => this.#refreshSoon()).observe(this.grid.area);
    Wall.#offerFullscreen();
    this.#showTrouble();
  }

  /** @param {ServerRecord} record */
  take(record) {
    this.#state.take(record);
    if (record.kind === "status") this.#takeBulletin(JSON.parse(new TextDecoder().decode(record.body)));
    this.#showTrouble();
  }

  lose() {
    this.#state.lose();
    this.#showTrouble();
  }

  /** @param {Bulletin} bulletin */
  #takeBulletin(bulletin) {
    if (bulletin.version !== this.frame.dataset.version) return location.reload();
    const old = new Map(this.#tiles.map((tile) => [tile.name, tile]));
    this.#tiles = [...bulletin.tiles].sort(Wall.#inWallOrder).map((listed) => {
      const tile = old.get(listed.name) ?? this.#newTile(listed);
      old.delete(listed.name);
      tile.listed = listed;
      return tile;
    });
    for (const tile of old.values()) tile.discard(this.channel);
    showInvitation(bulletin);
    this.desk.show(bulletin);
    this.closeUp.followTiles();
    this.#refresh();
  }

  static #alphabet = new Intl.Collator(undefined, { numeric: true });

  /**
   * Scripts' screens come first, as they came. A class is easier to search by name.
   * @param {Listed} a
   * @param {Listed} b
   */
  static #inWallOrder(a, b) {
    if (a.has_joined && b.has_joined) return Wall.#alphabet.compare(a.name, b.name);
    return Number(a.has_joined) - Number(b.has_joined);
  }

  /** @param {Listed} listed */
  #newTile(listed) {
    const tile = new Tile(listed, () => this.#refreshSoon());
    tile.button.onclick = () => this.closeUp.toggle(tile);
    return tile;
  }

  /** A hundred tiles may change at once. */
  #refreshSoon() {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    requestAnimationFrame(() => {
      this.#isRefreshDue = false;
      this.closeUp.followTiles();
      this.#refresh();
    });
  }

  #refresh() {
    const { area } = this.grid;
    const enlarged = this.closeUp.tile;
    // Moving a tile that is in its place already would take the focus from it.
    this.#tiles.filter((tile) => tile !== enlarged).forEach(({ button }, index) => {
      if (area.children[index] !== button) area.insertBefore(button, area.children[index] ?? null);
    });
    this.grid.arrange(this.#tiles);
    for (const tile of this.#tiles) tile.watch(this.channel, tile === enlarged ? "full" : this.grid.pictureSize);
    element("own-page", HTMLAnchorElement).href = enlarged?.listed.url ?? "";
    this.desk.setSubject(enlarged?.listed);
    this.#showSummary();
  }

  #showSummary() {
    /** @param {string} mood */
    const count = (mood) => this.#tiles.filter((tile) => tile.mood === mood).length;
    const [all, away, failed] = [this.#tiles.length, count("away"), count("bad")];
    const waiting = this.#tiles.filter((tile) => tile.isWaiting).length;
    const plain = [`${all} ${all === 1 ? "screen" : "screens"}`, waiting && `${waiting} waiting`, away && `${away} away`]
      .filter(Boolean).join(" · ");
    const alarm = document.createElement("b");
    alarm.textContent = failed > 0 ? ` · ${failed} failed` : "";
    const summary = element("summary", HTMLElement);
    if (summary.textContent !== plain + alarm.textContent) summary.replaceChildren(plain, alarm);
  }

  #showTrouble() {
    const state = this.#state;
    const isWell = state.isConnected && !state.end;
    const text = isWell ? "" : state.verdict({ canSteer: false, isRoom: false }).text;
    setText(element("trouble", HTMLElement), text);
  }

  static #offerFullscreen() {
    const button = element("whole-display", HTMLButtonElement);
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen().catch(() => {});
    };
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (key.toLowerCase() === "f" && !ctrlKey && !metaKey && !altKey) button.click();
    });
  }
}

new Wall();
