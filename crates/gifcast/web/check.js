/* global Channel, ReplayPlayer, ScreenState, element, setText */

/**
 * What the server says about its checks. `src/check/page.rs` makes it.
 * @typedef {object} CheckNews
 * @property {boolean} is_checking
 * @property {string | null} findings_id
 */

/** The page of `check --watch`: the tasks, and the replay of one that has failed. */
class CheckPage {
  /** The channel carries the bulletin under the empty name. */
  name = "";
  token = new URLSearchParams(location.search).get("token");

  #state = new ScreenState();
  #tasks = element("tasks", HTMLElement);
  #findings = element("findings", HTMLElement);
  #title = document.title;
  /** @type {string | null} */
  #shownId = null;
  #isFetching = false;
  /** @type {string | undefined} The student's choice. It outlasts a check in which that task doesn't fail. */
  #chosenTask;
  /** @type {{ replay: HTMLElement, player: ReplayPlayer | undefined } | undefined} */
  #open;
  /** @type {Map<string | undefined, { tick: string | undefined, step: number | undefined }>} Where each task was paused. */
  #places = new Map();

  constructor() {
    this.#tasks.onclick = ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (!button) return;
      this.#chosenTask = button.dataset.task;
      this.#closeReplay();
      this.#openReplay();
    };
    element("again", HTMLButtonElement).onclick = () => {
      // If this fails, the channel does too, and the page says so.
      fetch(`again${location.search}`, { method: "POST", headers: { "gifcast-page": "1" } }).catch(() => {});
    };
    addEventListener("keydown", (event) => this.#open?.player?.takeKey(event));
    new Channel(new URL("channel", location.href).href, [this]);
  }

  /** @param {ServerRecord} record */
  take(record) {
    this.#state.take(record);
    this.#showState();
    // A pulse comes every second, so a fetch that has failed is tried again.
    this.#fetchFindings().catch(() => {});
  }

  lose() {
    this.#state.lose();
    this.#showState();
  }

  get #news() {
    return /** @type {CheckNews | undefined} */ (/** @type {unknown} */ (this.#state.status));
  }

  async #fetchFindings() {
    const id = this.#news?.findings_id;
    if (!id || id === this.#shownId || this.#isFetching) return;
    this.#isFetching = true;
    try {
      const reply = await fetch(`findings${location.search}`, { redirect: "error" });
      // A proxy may answer in the server's place, such as with a page to log in.
      if (!reply.ok || !reply.headers.get("content-type")?.startsWith("text/plain")) return;
      this.#showFindings(await reply.text());
      this.#shownId = id;
    } finally {
      this.#isFetching = false;
      this.#showState();
    }
  }

  /** @param {string} html The server has escaped all that is in it. */
  #showFindings(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    this.#closeReplay();
    this.#tasks.replaceChildren(...template.content.querySelectorAll("nav"));
    this.#findings.replaceChildren(template.content);
    this.#openReplay();
  }

  #closeReplay() {
    const { replay, player } = this.#open ?? {};
    if (replay && player) this.#places.set(replay.dataset.task, { tick: replay.dataset.tick, step: player.pausedAt });
    player?.pause();
    this.#open = undefined;
  }

  #openReplay() {
    const replays = [...this.#findings.querySelectorAll("article")];
    const replay = replays.find(({ dataset }) => dataset.task === this.#chosenTask) ?? replays.at(0);
    if (!replay) return;
    for (const other of replays) other.hidden = other !== replay;
    for (const button of this.#tasks.querySelectorAll("button")) {
      button.setAttribute("aria-current", String(button.dataset.task === replay.dataset.task));
    }
    const player = ReplayPlayer.of(replay);
    this.#open = { replay, player };
    // A failure at another tick is another story, which starts from its beginning.
    const place = this.#places.get(replay.dataset.task);
    if (place?.step !== undefined && place.tick === replay.dataset.tick) player?.pauseAt(place.step);
    else player?.start();
  }

  #showState() {
    const { mood, word, text } = this.#verdict();
    document.body.dataset.mood = mood;
    document.title = `${word} · ${this.#title}`;
    setText(element("state", HTMLElement), word);
    const trouble = element("trouble", HTMLElement);
    setText(trouble, text);
    trouble.hidden = !text;
  }

  /** @returns {Verdict} */
  #verdict() {
    const { end, isConnected } = this.#state;
    if (end === "private") {
      return { mood: "away", word: "Old link", text: "gifcast has started again. Open the new link in its terminal." };
    }
    if (end === "closed") {
      return { mood: "away", word: "Ended", text: "gifcast has ended, so saves are no longer checked. Start it again, and open its link." };
    }
    if (!isConnected) return this.#state.verdict({ canSteer: false, isRoom: false });
    if (this.#news?.is_checking || this.#news?.findings_id !== this.#shownId) {
      return { mood: "doubtful", word: "Checking…", text: "" };
    }
    const { mood, summary } = this.#tasks.querySelector("nav")?.dataset ?? {};
    return { mood: mood === "good" ? "good" : "bad", word: summary ?? "", text: "" };
  }
}

new CheckPage();
