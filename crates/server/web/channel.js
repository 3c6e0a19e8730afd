/* exported Channel */
/* global PollingLine, RecordReader, SocketLine */

/**
 * A screen that a channel carries.
 * @typedef {object} Subscriber
 * @property {string} name
 * @property {string | null} token
 * @property {"full" | "thumbnail"} [size]
 * @property {(record: ServerRecord) => Promise<void> | void} take
 * @property {() => void} lose The connection is gone, and the channel tries again.
 */

/** The page's one connection. It stays up while the page can be seen, and comes back by itself. */
class Channel {
  /** The server says something every second. After this many milliseconds it counts as away. */
  static SILENCE = 4000;
  /** The pauses before it tries again, in milliseconds. The last one repeats. */
  static PAUSES = [100, 500, 1000, 1000, 2000];

  /** By this the server knows which of its lines a new one replaces. */
  #pageId = [...crypto.getRandomValues(new Uint32Array(4))];
  /** @type {SocketLine | PollingLine | undefined} */
  #line;
  /** @type {Map<number, Subscriber>} The screens by the numbers that they have on this line. */
  #numbered = new Map();
  #nextNumber = 0;
  /** @type {WeakMap<Subscriber, Promise<void>>} Resolves once a screen has drawn all that it got. */
  #drawing = new WeakMap();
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
    this.screens = new Set(screens);
    // A hidden page would cost the server as much as one that is watched.
    document.addEventListener("visibilitychange", () => this.#connect());
    this.#connect();
  }

  /**
   * Starts to carry a screen, or asks for it anew.
   * @param {Subscriber} screen
   */
  add(screen) {
    this.remove(screen);
    this.screens.add(screen);
    this.#line?.send(this.#askFor(screen));
  }

  /** @param {Subscriber} screen */
  remove(screen) {
    const number = this.#numberOf(screen);
    this.screens.delete(screen);
    if (number === undefined) return;
    this.#numbered.delete(number);
    this.#line?.send({ type: "leave", screen: number });
  }

  /** @param {Subscriber} screen */
  #numberOf(screen) {
    return [...this.#numbered].find(([, known]) => known === screen)?.[0];
  }

  /**
   * @param {Subscriber} screen
   * @returns {PageMessage}
   */
  #askFor(screen) {
    this.#numbered.set(this.#nextNumber++, screen);
    return { type: "watch", name: screen.name, token: screen.token, size: screen.size };
  }

  /**
   * Sends key words, of at most 3000 characters. While the server is away they are dropped,
   * because later they would only do harm.
   * @param {Subscriber} screen
   * @param {string} words
   */
  sendKeys(screen, words) {
    /** @type {PageMessage} */
    const message = { type: "keys", screen: this.#numberOf(screen), words, at: performance.now() };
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
    this.#numbered.clear();
    this.#nextNumber = 0;
    const wishes = [...this.screens].map((screen) => this.#askFor(screen));
    this.#line = new Line(this.url, [{ type: "hello", page: this.#pageId }, ...wishes], this.#newOwner());
    this.#lastHeard = performance.now();
    this.#watchForSilence();
  }

  /**
   * Hands one line's records on. Each screen gets its own in their order, each when the one before
   * it is drawn. The screens don't wait for each other.
   * @returns {LineOwner}
   */
  #newOwner() {
    const reader = new RecordReader();
    let subject = 0;
    /** @type {Promise<unknown>} */
    let allDrawn = Promise.resolve();
    /**
     * @param {Promise<unknown> | undefined} before
     * @param {() => Promise<void> | void} work
     */
    const after = (before, work) => {
      const line = this.#line;
      const done = Promise.resolve(before).then(() => (this.#line === line ? work() : undefined)).catch(reportError);
      allDrawn = allDrawn.then(() => done);
      return done;
    };
    /** @param {ServerRecord} record */
    const take = (record) => {
      const screen = this.#numbered.get(subject);
      if (record.kind === "screen") {
        subject = new DataView(record.body.buffer).getUint32(0, true);
      } else if (record.kind === "mark") {
        after(allDrawn, () => this.#line?.send({ type: "drawn", at: performance.now() }));
      } else if (screen) {
        if (record.kind === "status") this.#failures = 0;
        this.#drawing.set(screen, after(this.#drawing.get(screen), () => screen.take(record)));
      }
    };
    return {
      receive: async (bytes) => {
        if (!this.#isUp && !this.#acceptLine()) return;
        this.#lastHeard = performance.now();
        reader.read(bytes).forEach(take);
        await allDrawn;
      },
      lose: () => void after(allDrawn, () => this.#tryAgain()),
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
