/* exported Tile */
/* global element, setText, Miniature, Picture, ScreenState */

/**
 * A screen in the wall's bulletin. `src/listing.rs` makes it.
 * @typedef {object} Listed
 * @property {string} name
 * @property {string} id Changes when the screen is opened anew.
 * @property {string} url Its own page, with the token that watching needs.
 * @property {boolean} has_joined
 * @property {number | null} from_same_computer How many tiles come from its computer. The host is told.
 * @property {boolean} is_hidden
 */

/** One screen on the wall. It is a `Subscriber` of the channel. */
class Tile {
  /** @type {"full" | "thumbnail" | undefined} */
  size;
  /** @type {string | null} */
  token = null;
  #state = new ScreenState();
  /** @type {string | undefined} What the channel has been asked for. */
  #asked;
  #picture;
  #miniature;

  /**
   * @param {Listed} listed
   * @param {() => void} onChange Called when its mood or its picture's shape changes.
   */
  constructor(listed, onChange) {
    this.name = listed.name;
    this.listed = listed;
    this.onChange = onChange;
    const template = element("tile", HTMLTemplateElement).content;
    this.button = /** @type {HTMLButtonElement} */ (document.importNode(template, true).firstElementChild);
    this.canvas = /** @type {HTMLCanvasElement} */ (this.#part("canvas"));
    this.#picture = new Picture(this.canvas, this.#part(".stage"));
    this.#miniature = new Miniature(this.canvas);
    // Cutting a word of another script could break how its letters join.
    const end = /(?<=.{4})[ -~]{3}$/.exec(this.name)?.[0] ?? "";
    setText(this.#part(".name-start"), this.name.slice(0, this.name.length - end.length));
    setText(this.#part(".name-end"), end);
    this.#showState();
  }

  get mood() {
    return this.button.dataset.mood;
  }

  get isWaiting() {
    return this.mood === "doubtful" && this.#state.status?.phase === "waiting";
  }

  /** Has it a picture that is meant to be seen? */
  get isWorthShowing() {
    const hasLeft = this.listed.has_joined && this.#state.status?.phase === "ended";
    return !this.canvas.hidden && !this.listed.is_hidden && !hasLeft && (this.mood === "good" || this.mood === "calm");
  }

  /** Its picture's width over its height, once it has one. */
  get shape() {
    return this.canvas.hidden ? undefined : this.canvas.width / this.canvas.height;
  }

  /**
   * Has the `channel` carry it in this `size`.
   * @param {Channel} channel
   * @param {"full" | "thumbnail"} size
   */
  watch(channel, size) {
    const wish = `${this.listed.id} ${size}`;
    if (this.#asked === wish) return;
    this.#asked = wish;
    this.size = size;
    this.token = new URL(this.listed.url, location.href).searchParams.get("token");
    channel.add(this);
  }

  /** @param {Channel} channel */
  discard(channel) {
    channel.remove(this);
    this.#picture.discard();
    this.#miniature.discard();
    this.button.remove();
  }

  /** @param {ServerRecord} record */
  async take(record) {
    if (this.#state.take(record)) {
      if (record.kind === "status") this.#picture.setPhotograph(this.#state.status?.is_photograph ?? false);
      return this.#showState();
    }
    const { shape, canvas: { width } } = this;
    await this.#picture.draw(record);
    if (this.canvas.width === width) this.#miniature.update();
    else this.#miniature.fit();
    if (this.shape !== shape) this.onChange();
  }

  /** The wall says for all its tiles that the connection is gone. */
  lose() {}

  #showState() {
    const { mood, word: plainWord, text } = this.#state.verdict({ canSteer: false, isRoom: false });
    // A small tile has room for one word, and "Hangs: …" says more than "Failed".
    const ownWord = ["Failed", "Waiting"].includes(plainWord) ? /^([\w' ]{1,12}): /.exec(text)?.[1] : undefined;
    const word = ownWord ?? plainWord;
    const { is_hidden: isHidden } = this.listed;
    const caption = this.#state.status?.caption ?? "";
    const title = [this.name, caption, text].filter(Boolean).join("\n");
    if (this.button.title !== title) this.button.title = title;
    this.button.toggleAttribute("data-hidden", isHidden);
    this.button.toggleAttribute("data-needs-no-word", !isHidden && (word === "Live" || word === "Quiet"));
    setText(this.#part(".word"), isHidden ? "Hidden" : word === "Quiet" ? `${this.#state.age} ago` : word);
    setText(this.#part(".sentence"), text);
    setText(this.#part(".caption"), caption);
    if (this.mood === mood) return;
    this.button.dataset.mood = mood;
    this.onChange();
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.button.querySelector(selector));
  }
}
