/* exported ScreenState */

/**
 * What the server says about a screen. `src/page_status.rs` makes it.
 * @typedef {object} Status
 * @property {string} page_id
 * @property {"waiting" | "live" | "ended" | "failed"} phase
 * @property {string} message
 * @property {string} title
 * @property {string} caption
 * @property {string} cursor The pointer's shape over the picture, as CSS.
 * @property {boolean} restarts_on_enter
 * @property {boolean} stale The frames come from another machine, which is away.
 * @property {number} viewers
 * @property {number | null} fps
 * @property {[number, number]} frame_size
 * @property {boolean} is_photograph
 * @property {Record<string, string>} labels What a key does just now.
 * @property {[string, string]} for_seats
 */

/**
 * A screen's state in words.
 * @typedef {object} Verdict
 * @property {"good" | "calm" | "doubtful" | "away" | "bad"} mood
 * @property {string} word
 * @property {string} text What is the matter, and what to do next.
 */

/** What a page knows about its screen, and how to say that. */
class ScreenState {
  /** A frame is worth mentioning when it is this many seconds old, and three ticks. */
  static OLD_FRAME = 5;

  /** @type {Status | undefined} */
  status;
  /** @type {"closed" | "missing" | "private" | "full" | undefined} Why the server sends no more. */
  end;
  isConnected = false;
  /** In seconds, or NaN while there is no frame. */
  frameAge = NaN;
  /** The tries in a row that came to nothing. */
  failures = 0;

  /**
   * Takes a record, unless it is an image. Returns whether it did.
   * @param {ServerRecord} record
   */
  take({ kind, body }) {
    const json = () => JSON.parse(new TextDecoder().decode(body));
    if (kind === "status") Object.assign(this, { status: json(), end: undefined, isConnected: true, failures: 0 });
    else if (kind === "pulse") this.frameAge = new DataView(body.buffer).getFloat32(0, true);
    else if (kind === "end") this.end = json();
    else return false;
    return true;
  }

  /** How old the last frame is, in words. */
  get age() {
    return ScreenState.#roughly(this.frameAge);
  }

  /** The connection is gone. */
  lose() {
    this.isConnected = false;
    this.failures++;
  }

  /**
   * @param {{ canSteer: boolean, isRoom: boolean, isWindow?: boolean }} visitor
   * @returns {Verdict}
   */
  verdict({ canSteer, isRoom, isWindow = false }) {
    const { status, end } = this;
    if (end === "full") {
      return { mood: "away", word: "Full", text: "The server is full. The picture comes when a place is free." };
    }
    if (end === "private") {
      return { mood: "bad", word: "Private", text: "This link no longer works. Ask for the new one." };
    }
    if (end && isRoom) {
      const cause = status?.phase === "failed" ? `${status.message} ` : "";
      return { mood: "away", word: "Closed", text: `${cause}This room has closed.` };
    }
    if (end === "missing") {
      return { mood: "away", word: "Gone", text: "There is no such screen just now. It shows when it is back." };
    }
    if (end) {
      const text = "Ended: gifcast has stopped. The picture comes back if it starts again.";
      return { mood: "calm", word: "Ended", text };
    }
    if (!status || !this.isConnected) return this.#ofConnection();
    // A crash is still the news when its machine goes to sleep.
    if (status.stale && status.phase !== "failed") {
      return { mood: "away", word: "Away", text: "The source is away. The picture comes back with it." };
    }
    const cause = status.phase === "failed" && !status.message?.includes("terminal") ? " The terminal says more." : "";
    const advice = canSteer && status.restarts_on_enter ? `${cause} Press Enter to start it again.` : "";
    return this.#ofSource(status, advice, isWindow);
  }

  /** @returns {Verdict} */
  #ofConnection() {
    // Such a frame has no origin, so to the server the page is a foreign one.
    if (origin === "null") {
      return { mood: "bad", word: "Blocked", text: "The frame around this page must allow-same-origin." };
    }
    if (!this.status && this.failures < 2) return { mood: "calm", word: "Connecting", text: "Connecting…" };
    const cause = this.failures < 3 ? "The connection was lost." : "The server doesn't answer. Is gifcast still running?";
    return { mood: "away", word: "Offline", text: `${cause} Reconnecting…` };
  }

  /**
   * @param {Status} status
   * @param {string} advice
   * @param {boolean} mayStandStill Then the age of its frame is no news.
   * @returns {Verdict}
   */
  #ofSource({ phase, message, fps }, advice, mayStandStill) {
    const hasFrame = !Number.isNaN(this.frameAge);
    const isOld = !mayStandStill && this.frameAge >= Math.max(ScreenState.OLD_FRAME, fps ? 3 / fps : 0);
    const age = isOld ? ` Last frame ${this.age} ago.` : "";
    /** @param {string} fallback */
    const text = (fallback) => `${message || fallback}${age}${advice}`.trim();
    switch (phase) {
      case "waiting":
        return { mood: "doubtful", word: "Waiting", text: text(`Waiting for the ${hasFrame ? "next" : "first"} frame…`) };
      case "ended":
        return { mood: "calm", word: "Ended", text: text("The source has ended.") };
      case "failed":
        return { mood: "bad", word: "Failed", text: text("The source has failed.") };
      case "live":
        if (message) return { mood: "doubtful", word: "Live", text: text("") };
        return isOld ? { mood: "calm", word: "Quiet", text: text("") } : { mood: "good", word: "Live", text: "Live." };
    }
  }

  /**
   * In coarse steps, because a screen reader speaks every change.
   * @param {number} seconds
   */
  static #roughly(seconds) {
    const steps = [5, 10, 20, 30, 45];
    if (seconds < 60) return `${steps.filter((step) => step <= seconds).pop()} seconds`;
    /** @type {[number, string]} */
    const [length, unit] = seconds < 7200 ? [60, "minute"] : seconds < 172800 ? [3600, "hour"] : [86400, "day"];
    const count = Math.floor(seconds / length);
    return `${count} ${unit}${count === 1 ? "" : "s"}`;
  }
}
