/* exported PollingLine, SocketLine */

/** By this header the server knows its own page. `src/http/guard.rs` says why. */
const OWN_POST = { method: "POST", headers: { "gifcast-page": "1" } };

/**
 * What the page sends. `src/channel/inbox.rs` has the kinds.
 * @typedef {{ type: "hello" | "watch" | "leave" | "keys" | "drawn" } & Record<string, unknown>} PageMessage
 */

/**
 * Who a line works for.
 * @typedef {object} LineOwner
 * @property {(bytes: Uint8Array) => Promise<void>} receive Resolves once all so far is drawn.
 * @property {() => void} lose The line has ended, or never opened.
 */

/** The way to the server as a WebSocket. */
class SocketLine {
  #socket;
  /** @type {PageMessage[]} What waits for the socket to open. */
  #unsaid;

  /**
   * @param {string} url
   * @param {PageMessage[]} greeting
   * @param {LineOwner} owner
   */
  constructor(url, greeting, owner) {
    this.#socket = new WebSocket(url.replace(/^http/, "ws"));
    this.#socket.binaryType = "arraybuffer";
    this.#unsaid = [...greeting];
    this.#socket.onopen = () => this.#unsaid.splice(0).forEach((message) => this.send(message));
    this.#socket.onmessage = (event) => owner.receive(new Uint8Array(event.data));
    this.#socket.onclose = () => owner.lose();
  }

  /** @param {PageMessage} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsaid.push(message);
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
  }
}

/** The same as finite requests, for a proxy that allows no WebSocket. */
class PollingLine {
  /** The server takes 4096 bytes in a body, and this leaves room for what is around the messages. */
  static ROOM = 3900;

  #id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #closing = new AbortController();
  /** @type {PageMessage[]} Answers go with the next request for records. */
  #answers = [];
  /** @type {PageMessage[]} All else can't wait for that, and has requests of its own. */
  #unsaid = [];
  /** The request that opens the line says the first things. */
  #isSaying = true;

  /**
   * @param {string} url
   * @param {PageMessage[]} greeting
   * @param {LineOwner} owner
   */
  constructor(url, greeting, owner) {
    this.url = url;
    this.owner = owner;
    this.#unsaid = [...greeting];
    this.#listen().catch(() => this.#fail());
  }

  /** @param {PageMessage} message */
  send(message) {
    if (message.type === "drawn") {
      this.#answers.push(message);
    } else {
      this.#unsaid.push(message);
      this.#say().catch(() => this.#fail());
    }
  }

  close() {
    this.#closing.abort();
    // This frees the viewer's place at once, also when the page is being left.
    this.#post("close", [], { keepalive: true }).catch(() => {});
  }

  async #listen() {
    let reply = await this.#post("open", PollingLine.#takeSome(this.#unsaid));
    this.#isSaying = false;
    this.#say().catch(() => this.#fail());
    while (reply.body) {
      const reader = reply.body.getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        await this.owner.receive(part.value);
      }
      reply = await this.#post("listen", PollingLine.#takeSome(this.#answers));
    }
  }

  /** One request at a time keeps the keys in their order. */
  async #say() {
    if (this.#isSaying) return;
    this.#isSaying = true;
    while (this.#unsaid.length > 0) await this.#post("say", PollingLine.#takeSome(this.#unsaid));
    this.#isSaying = false;
  }

  /**
   * Removes as many of the first `messages` as fit in a request.
   * @param {PageMessage[]} messages
   */
  static #takeSome(messages) {
    let size = 0;
    const firstLeft = messages.findIndex((message, index) => {
      size += JSON.stringify(message).length + 1;
      return index > 0 && size > PollingLine.ROOM;
    });
    return messages.splice(0, firstLeft < 0 ? messages.length : firstLeft);
  }

  /**
   * @param {"open" | "listen" | "say" | "close"} wish
   * @param {PageMessage[]} messages
   * @param {RequestInit} options
   */
  async #post(wish, messages, options = { signal: this.#closing.signal }) {
    const body = JSON.stringify({ id: this.#id, wish, messages });
    const reply = await fetch(this.url, { ...OWN_POST, body, ...options });
    // A proxy may answer in the server's place, such as with a page to log in.
    if (reply.headers.get("content-type") !== "application/octet-stream") throw new Error("no records");
    return reply;
  }

  #fail() {
    if (!this.#closing.signal.aborted) this.owner.lose();
  }
}
