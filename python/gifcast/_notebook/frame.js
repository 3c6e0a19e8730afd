// Shows the server's page in place of the still above it, for as long as that page is alive.
// Every picture brings this script along, and the block keeps their names apart.
{
  /**
   * @typedef {object} Settings `frame.py` makes them.
   * @property {string} url The screen's address, as far as the kernel knows it.
   * @property {number} port
   * @property {string} path
   * @property {string} ticket
   * @property {string} serverId
   * @property {number} shownAt
   * @property {boolean} isInColab
   */

  /** @typedef {{ gifcast: string, size: number[] | null, canSteer: boolean, serverId: string }} Report */
  /** @typedef {{ gifcastHasSaved?: boolean }} ClipReport */

  // In milliseconds: the time that an address gets before the next is tried, and that a page may be silent.
  const HEAD_START = 2500;
  const SILENCE = 6000;
  const DAY = 24 * 3600 * 1000;

  const LIVING = ["Live", "Quiet", "Waiting"];
  const FINAL = ["Ended", "Gone", "Private"];
  const RUN_AGAIN = "This is a still. Run the cell again to see it live.";
  const SAVE = "Save a clip";
  const MEMORY = "gifcast screens";

  const TEMPLATE = `
    <style>
      :host { display: block; }
      iframe { display: block; max-width: 100%; border: 0; }
      iframe:not(.live) { position: absolute; height: 1px; visibility: hidden; }
      footer { display: flex; gap: 1em; max-width: 46rem; margin-top: .3em; opacity: .75; }
      p, button { margin: 0; font: .8rem/1.4 system-ui, sans-serif; }
      button { display: none; padding: 0; border: 0; background: none; color: inherit; cursor: pointer; }
      .live ~ footer button { display: block; text-decoration: underline; }
      .live ~ footer p::before { content: "● "; color: #2da44e; }
      .live.quiet ~ footer p::before { color: #888; }
      code { padding: 0 .3em; border-radius: .2em; background: #8883; font-size: 1em; user-select: all; }
    </style>
    <footer><p role="status"></p><button>${SAVE}</button></footer>`;

  /** The screens that this browser has had live. It is all right if a browser keeps nothing. */
  const memory = {
    read() {
      try {
        return localStorage.getItem(MEMORY)?.split(" ") ?? [];
      } catch {
        return [];
      }
    },
    /** @param {string} id */
    add(id) {
      try {
        localStorage.setItem(MEMORY, [...new Set([id, ...this.read()])].slice(0, 500).join(" "));
      } catch {
        return;
      }
    },
  };

  /** @param {URL | Location} address */
  const isLoopback = ({ hostname }) => ["127.0.0.1", "localhost", "[::1]"].includes(hostname);

  /** The address of the Jupyter server that this page came from, if it did. */
  const findJupyter = () => {
    const config = document.getElementById("jupyter-config-data")?.textContent;
    const base = config ? JSON.parse(config).baseUrl : document.body.dataset.baseUrl;
    return base ? new URL(base, location.href) : undefined;
  };

  /**
   * Where this browser may find the screen, with the likeliest address first.
   * @param {Settings} settings
   */
  const findAddresses = async ({ url, port, path, isInColab }) => {
    const colab = Reflect.get(window, "google")?.colab?.kernel;
    if (isInColab && colab) {
      return colab.accessAllowed ? [new URL(path, await colab.proxyPort(port))] : [];
    }
    const direct = new URL(url, location.href);
    const jupyter = findJupyter();
    if (!jupyter || !isLoopback(direct)) return [direct];
    // Jupyter may be in a container or behind a tunnel, and then its loopback is not the browser's.
    const proxied = new URL(`proxy/${port}/${path}`, jupyter);
    return isLoopback(location) ? [direct, proxied] : [proxied, direct];
  };

  /**
   * What to do about a screen that this browser has never reached. Code stands between backticks.
   * @param {Settings} settings
   */
  const findAdvice = async ({ url, port, isInColab }) => {
    if (isInColab) return `${RUN_AGAIN} For that, the browser may have to allow Colab third-party cookies.`;
    const jupyter = findJupyter();
    const isOnLoopback = isLoopback(new URL(url, location.href));
    const tunnel = `forward port ${port}, as with \`ssh -L ${port}:127.0.0.1:${port} HOST\``;
    const install = "run `pip install jupyter-server-proxy` where Jupyter is installed, and restart Jupyter";
    const opening = "Only stills reach this browser. To see the picture live,";
    const ifRemote = `${RUN_AGAIN} If the kernel is on another machine, first ${tunnel}`;
    if (!jupyter) return isOnLoopback ? `${ifRemote}.` : RUN_AGAIN;

    /** @param {string} path */
    const statusOf = (path) => fetch(new URL(path, jupyter)).then((reply) => reply.status, () => 0);
    if (await statusOf("server-proxy/servers-info") === 404) {
      return isOnLoopback ? `${ifRemote}, or ${install}.` : `${opening} ${install}. On a hub, ask its admin.`;
    }
    // The server answers to no foreign name until it has been told that this one is its own.
    if (isOnLoopback && await statusOf(`proxy/${port}/healthz`) === 403) {
      const option = `public_url="${jupyter}proxy/{{port}}/"`;
      return `${opening} give \`${option}\` to gifcast.configure or to the Screen.`;
    }
    return RUN_AGAIN;
  };

  class Frame extends HTMLElement {
    #root = this.attachShadow({ mode: "open" });
    #connection = new AbortController();
    #silence = 0;
    #hasAnswered = false;
    /** @type {HTMLIFrameElement[]} One for each address that is being tried. */
    #frames = [];
    /** @type {HTMLIFrameElement | undefined} */
    #liveFrame;
    /** @type {HTMLImageElement | undefined} */
    #still;
    /** A notebook makes a new image for every still. */
    #observer = new MutationObserver(() => this.#arrange());

    /** @returns {Settings} */
    get settings() {
      return JSON.parse(this.dataset.settings ?? "");
    }

    connectedCallback() {
      this.#root.innerHTML = TEMPLATE;
      this.#connection = new AbortController();
      this.#hasAnswered = false;
      const { signal } = this.#connection;
      addEventListener("message", (event) => this.#hear(event), { signal });
      this.#root.querySelector("button")?.addEventListener("click", () => this.#askForClip());
      this.#connect(signal).catch(() => this.#stop());
    }

    disconnectedCallback() {
      this.#stop();
    }

    /** @param {AbortSignal} signal */
    async #connect(signal) {
      const { settings } = this;
      const isKnown = memory.read().includes(settings.serverId);
      // Whoever reads a published notebook doesn't want it to knock at their own machine's ports.
      if (!isKnown && Date.now() - settings.shownAt > DAY) return this.#stop();

      const isSettled = () => signal.aborted || this.#hasAnswered;
      for (const address of await findAddresses(settings)) {
        if (isSettled()) return;
        this.#addFrame(`${address}enter#${settings.ticket}`);
        await new Promise((resolve) => setTimeout(resolve, HEAD_START));
      }
      if (isSettled()) return;
      const advice = isKnown ? RUN_AGAIN : await findAdvice(settings);
      if (!isSettled()) this.#say(advice);
    }

    /** @param {string} src */
    #addFrame(src) {
      const frame = Object.assign(document.createElement("iframe"), { src, title: "Live picture" });
      this.#frames.push(frame);
      this.#root.prepend(frame);
    }

    #askForClip() {
      this.#liveFrame?.contentWindow?.postMessage({ gifcast: "save a clip" }, "*");
      this.#labelButton("Saving…");
    }

    /** @param {string} text */
    #labelButton(text) {
      this.#root.querySelector("button")?.replaceChildren(text);
    }

    /** @param {MessageEvent<Report & ClipReport>} event */
    #hear({ source, data }) {
      const frame = this.#frames.find((frame) => frame.contentWindow === source);
      if (frame && data?.gifcastHasSaved !== undefined) {
        return this.#labelButton(data.gifcastHasSaved ? SAVE : "No clip came. Try again");
      }
      if (!frame || !data?.gifcast) return;
      if (data.serverId !== this.settings.serverId || FINAL.includes(data.gifcast) || this.#hasSuccessor()) {
        return this.#hasAnswered ? this.#stop() : this.#keepFrames((other) => other !== frame);
      }
      if (LIVING.includes(data.gifcast)) this.#showLive(frame, data);
      else if (this.#liveFrame) this.#showStill();
    }

    /** After a reload, the kernel can no longer tell an output that its picture has moved on. */
    #hasSuccessor() {
      const { serverId, shownAt } = this.settings;
      return [...document.querySelectorAll("gifcast-frame")].some((other) =>
        other instanceof Frame && other.settings.serverId === serverId && other.settings.shownAt > shownAt);
    }

    /** @param {(frame: HTMLIFrameElement) => boolean} isWanted */
    #keepFrames(isWanted) {
      for (const frame of this.#frames) if (!isWanted(frame)) frame.remove();
      this.#frames = this.#frames.filter(isWanted);
    }

    /**
     * @param {HTMLIFrameElement} frame
     * @param {Report} report
     */
    #showLive(frame, { gifcast: word, size, canSteer }) {
      // The page has connected, but the still is better than a picture that is yet to be drawn.
      if (!size && word !== "Waiting") return;
      if (!this.#hasAnswered) memory.add(this.settings.serverId);
      this.#hasAnswered = true;
      this.#keepFrames((other) => other === frame);
      this.#liveFrame = frame;
      frame.classList.add("live");
      frame.style.aspectRatio = size?.join(" / ") ?? "4 / 1";
      this.#arrange();
      frame.classList.toggle("quiet", word === "Quiet");
      const state = word === "Quiet" ? "Quiet: no new frames are coming" : "Live";
      this.#say(canSteer ? state : `${state}. You can only watch. Run the cell again to steer.`);
      clearTimeout(this.#silence);
      this.#silence = setTimeout(() => this.#showStill(), SILENCE);
    }

    #showStill() {
      clearTimeout(this.#silence);
      this.#observer.disconnect();
      this.#liveFrame?.classList.remove("live");
      this.#liveFrame = undefined;
      this.#still?.style.removeProperty("display");
      this.#say(RUN_AGAIN);
    }

    #stop() {
      this.#connection.abort();
      this.#keepFrames(() => false);
      this.#showStill();
    }

    /** Hides the still, and gives the frame its width so that nothing jumps. */
    #arrange() {
      const still = this.#still = this.#findStill();
      const width = Number(still?.getAttribute("width")) || still?.naturalWidth || 0;
      still?.style.setProperty("display", "none");
      // Until there is a picture, the still is a single pixel.
      this.#liveFrame?.style.setProperty("width", `${width > 1 ? width : 512}px`);
    }

    /** It is in the output before this one, and every kind of notebook wraps those in its own way. */
    #findStill() {
      for (let box = this.parentElement; box?.parentElement; box = box.parentElement) {
        const image = box.previousElementSibling?.querySelector("img");
        if (!image) continue;
        this.#observer.observe(box.parentElement, { childList: true, subtree: true });
        return image;
      }
    }

    /** @param {string} text Code stands between backticks. */
    #say(text) {
      const note = this.#root.querySelector("p");
      // A screen reader would speak it again.
      if (note?.textContent === text) return;
      const parts = text.split("`").map((part, index) =>
        index % 2 ? Object.assign(document.createElement("code"), { textContent: part }) : part);
      note?.replaceChildren(...parts);
    }
  }

  if (!customElements.get("gifcast-frame")) customElements.define("gifcast-frame", Frame);
}
