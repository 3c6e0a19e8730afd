/* exported Channel */
/* global PollingLine, RecordReader, SocketLine */

/**
 * A screen that a channel carries.
 * @typedef {object} Subscriber
 * @property {string} name
 * @property {string | null} token
 * @property {(record: ServerRecord) => Promise<void> | void} take
 * @property {() => void} lose The connection is gone, and the channel tries again.
 */

/** The page's one connection. It stays up while the page can be seen, and comes back by itself. */
class Channel {
  /** The server says something every second. After this many milliseconds it counts as away. */
  static SILENCE = 4000;
  /** The pauses before it tries again, in milliseconds. The last one repeats. */
  static PAUSES = [100, 500, 1000, 1000, 2000];

  /** @type {SocketLine | PollingLine | undefined} */
  #line;
  /** Has anything come over this line? */
  #isUp = false;
  /** The lines that have ended since a screen last answered. */
  #failures = 0;
  /** The lines in a row over which nothing has come. Every other one is no WebSocket. */
  #silentLines = 0;
  #hasHadSocket = false;
  /** @type {PageMessage[] | undefined} Keys that wait for a line, unless the server is away. */
  #earlyKeys = [];
  #isStopped = false;
  #lastHeard = 0;
  /** @type {number | undefined} Waits for silence, or for the next try. */
  #timer;

  /**
   * @param {string} url
   * @param {Subscriber[]} screens
   */
  constructor(url, screens) {
    this.url = url;
    this.screens = screens;
    // A hidden page would cost the server as much as one that is watched.
    document.addEventListener("visibilitychange", () => this.#connect());
    this.#connect();
  }

  /**
   * Sends key words, of at most 3000 characters. While the server is away they are dropped,
   * because later they would only do harm.
   * @param {Subscriber} screen
   * @param {string} words
   */
  sendKeys(screen, words) {
    /** @type {PageMessage} */
    const message = { type: "keys", screen: this.screens.indexOf(screen), words, at: performance.now() };
    if (this.#isUp) this.#line?.send(message);
    else this.#earlyKeys?.push(message);
  }

  /** Ends the connection for good. */
  stop() {
    this.#isStopped = true;
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#line?.close();
    this.#line = undefined;
    this.#isUp = false;
  }

  #connect() {
    this.#hangUp();
    if (document.hidden || this.#isStopped) return;
    const Line = this.#silentLines % 2 === 0 ? SocketLine : PollingLine;
    /** @type {PageMessage[]} */
    const greeting = this.screens.map(({ name, token }) => ({ type: "watch", name, token }));
    this.#line = new Line(this.url, greeting, this.#newOwner());
    this.#lastHeard = performance.now();
    this.#watchForSilence();
  }

  /**
   * Hands one line's records on in their order, each when the one before it is drawn.
   * @returns {LineOwner}
   */
  #newOwner() {
    const reader = new RecordReader();
    let subject = this.screens[0];
    let drawn = Promise.resolve();
    /** @param {() => Promise<void> | void} work */
    const inTurn = (work) => {
      const line = this.#line;
      drawn = drawn.then(() => (this.#line === line ? work() : undefined)).catch(reportError);
    };
    /** @param {ServerRecord} record */
    const take = (record) => {
      if (record.kind === "screen") {
        subject = this.screens[new DataView(record.body.buffer).getUint16(0, true)];
      } else if (record.kind === "mark") {
        this.#line?.send({ type: "drawn", at: performance.now() });
      } else {
        if (record.kind === "status") this.#failures = 0;
        return subject.take(record);
      }
    };
    return {
      receive: (bytes) => {
        if (!this.#isUp && !this.#acceptLine()) return drawn;
        this.#lastHeard = performance.now();
        for (const record of reader.read(bytes)) inTurn(() => take(record));
        return drawn;
      },
      lose: () => inTurn(() => this.#tryAgain()),
    };
  }

  /** The line's first bytes have come. Returns false if it tries for a better one instead. */
  #acceptLine() {
    const isSocket = this.#line instanceof SocketLine;
    // The server may have come back only just now, and not the proxy have turned against sockets.
    const shouldTrySocket = !isSocket && this.#hasHadSocket;
    this.#hasHadSocket = isSocket;
    this.#silentLines = 0;
    if (shouldTrySocket) {
      this.#connect();
      return false;
    }
    this.#isUp = true;
    this.#earlyKeys?.forEach((message) => this.#line?.send(message));
    this.#earlyKeys = [];
    return true;
  }

  /** A proxy or a network can drop a connection without a word to either side. */
  #watchForSilence() {
    const left = this.#lastHeard + Channel.SILENCE - performance.now();
    if (left <= 0) return this.#tryAgain();
    this.#timer = setTimeout(() => this.#watchForSilence(), left);
  }

  #tryAgain() {
    if (!this.#isUp) this.#silentLines++;
    const isOnlyTheSocketRefused = this.#silentLines === 1 && !this.#hasHadSocket;
    if (!isOnlyTheSocketRefused) this.#earlyKeys = undefined;
    this.#hangUp();
    const pause = Channel.PAUSES[Math.min(this.#failures, Channel.PAUSES.length - 1)];
    this.#failures++;
    for (const screen of this.screens) screen.lose();
    // A class that lost its server together should not come back all at once.
    this.#timer = setTimeout(() => this.#connect(), pause * (0.75 + Math.random() / 2));
  }
}
