/* exported WholeKeyboard */
/* global KeyNames, Keystrokes, TextField */

/** Sends every key under its own name, and what is typed as text. */
class WholeKeyboard {
  /** With Ctrl or Cmd, these still paste, zoom, and reach the address bar and other tabs. */
  static BROWSERS_SHORTCUTS = ["v", "l", "tab", "0", "minus", "equal", "plus"];

  #names = new KeyNames();
  /** @type {Set<string>} The physical keys that are down. */
  #down = new Set();
  /** After Escape, Tab leaves the picture as it would on any page. */
  #wasEscape = false;

  /**
   * @param {HeldKeys} keys
   * @param {HTMLElement} stage
   * @param {AbortSignal} signal
   * @param {boolean} isForWindow
   */
  constructor(keys, stage, signal, isForWindow) {
    this.keystrokes = isForWindow ? new Keystrokes(signal) : undefined;
    this.keys = keys;
    this.field = new TextField(keys, stage, signal);
    addEventListener("keydown", (event) => this.#takeKeyDown(event), { signal });
    addEventListener("keyup", (event) => this.#takeKeyUp(event), { signal });
    stage.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("a, button")) return;
      // The click would take the focus away again, and a phone's keyboard with it.
      event.preventDefault();
      this.field.focus();
    }, { signal });
    this.field.element.addEventListener("paste", (event) => {
      // With nothing of the browser's to paste, a window's program may have something of its own.
      if (isForWindow && !event.clipboardData?.getData("text/plain")) keys.send("control v -v -control");
    });
    this.#offerPhonesKeyboard();
    // In another page's frame, it would take the focus from that page.
    if (parent === window) this.field.focus();
  }

  #offerPhonesKeyboard() {
    const button = Object.assign(document.createElement("button"), {
      id: "raise-keyboard", type: "button", textContent: "Keyboard",
    });
    button.addEventListener("click", () => this.field.raisePhonesKeyboard());
    this.keys.pad.querySelector(".actions")?.append(button);
  }

  /** @param {KeyboardEvent} event */
  #takeKeyDown(event) {
    // The page's own fields, buttons and links keep their keys.
    const isOnControl = event.target instanceof Element && event.target.matches("a, button, input, select, summary");
    // An input method uses keys to choose its text. Safari marks the last of them only by this number.
    const isInputMethods = event.isComposing || event.keyCode === 229;
    if (isOnControl || isInputMethods) return;
    // The text of this very key then goes into the field.
    this.field.focus();
    this.#releaseStaleModifiers(event);

    const name = this.#names.of(event);
    const leaves = name === "tab" && this.#wasEscape;
    if (name !== "shift") this.#wasEscape = name === "escape";
    if (leaves) return;
    if (this.keystrokes) return this.#strike(this.keystrokes, name, event);
    if (name) this.#press(name, event);
    if (WholeKeyboard.#typesWithCtrlAndAlt(event)) {
      // Not every browser would put this character into the field.
      event.preventDefault();
      this.field.sendText(event.key);
    } else if (name && !WholeKeyboard.#isAlsoBrowsers(event, name)) {
      event.preventDefault();
    }
  }

  /**
   * A window gets a key together with its text, and only once.
   * @param {Keystrokes} keystrokes
   * @param {string | undefined} name
   * @param {KeyboardEvent} event
   */
  #strike(keystrokes, name, event) {
    const isAltGr = WholeKeyboard.#isAltGr(event);
    if (keystrokes.isLeftToField(event, name, isAltGr)) return;
    const text = Keystrokes.textOf(event, isAltGr);
    if (text || (name && !WholeKeyboard.#isBrowsersShortcut(event, name))) event.preventDefault();
    // If the connection were cut while one of these is held, the display would erase on and on.
    const erases = name === "backspace" || name === "delete";
    if (name && event.code && !erases) {
      if (!event.repeat) this.#press(name, event, text);
    } else if (text) {
      this.field.sendText(text);
    } else if (name) {
      this.keys.send(`${name} -${name}`);
    }
  }

  /**
   * @param {string} name
   * @param {KeyboardEvent} event
   * @param {string} [text]
   */
  #press(name, event, text) {
    if (event.repeat) {
      // Text repeats by itself, and so should what erases it.
      if (name === "backspace" || name === "delete") this.keys.send(name);
    } else if (name === "capslock" || !event.code) {
      // A Mac reports no release of Caps Lock, and a key without a place can't be known again.
      this.keys.send(`${name} -${name}`);
    } else {
      this.#down.add(event.code);
      this.keys.press(event.code, name, text);
    }
  }

  /** @param {KeyboardEvent} event */
  #takeKeyUp(event) {
    // Firefox would open its menu, which takes all further keys.
    if (event.key === "Alt" && this.#down.has(event.code)) event.preventDefault();
    this.#release((_name, code) => code === event.code);
    this.#releaseStaleModifiers(event);
    // A Mac reports no release of the keys that were let go while Cmd was down.
    if (event.key === "Meta") this.#release((name) => !["shift", "control", "alt"].includes(name));
  }

  /**
   * Releases the modifiers that are up by now, and those that only choose a character: Windows
   * reports AltGr as Ctrl and Alt.
   * @param {KeyboardEvent} event
   */
  #releaseStaleModifiers(event) {
    const isAltGr = WholeKeyboard.#isAltGr(event);
    /** @type {Record<string, boolean>} */
    const isDown = {
      shift: event.shiftKey,
      meta: event.metaKey,
      control: event.ctrlKey && !isAltGr,
      alt: event.altKey && !isAltGr,
    };
    this.#release((name) => isDown[name] === false);
  }

  /** @param {(name: string, code: string) => boolean} isUp */
  #release(isUp) {
    for (const code of this.#down) {
      if (!isUp(this.keys.heldBy(code) ?? "", code)) continue;
      this.#down.delete(code);
      this.keys.release(code);
    }
  }

  /** @param {KeyboardEvent} event */
  static #isAltGr(event) {
    const isReported = event.key === "AltGraph" || event.getModifierState("AltGraph");
    return isReported || WholeKeyboard.#typesWithCtrlAndAlt(event);
  }

  /** @param {KeyboardEvent} event */
  static #typesWithCtrlAndAlt({ ctrlKey, altKey, key }) {
    return ctrlKey && altKey && /^[^a-z0-9 ]$/i.test(key);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  static #isBrowsersShortcut({ ctrlKey, metaKey }, name) {
    return (ctrlKey || metaKey) && name !== "v" && WholeKeyboard.BROWSERS_SHORTCUTS.includes(name);
  }

  /**
   * Must the browser act on the key too, to type its text or to stay usable?
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  static #isAlsoBrowsers(event, name) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !WholeKeyboard.#isAltGr(event);
    if (isShortcut) return WholeKeyboard.BROWSERS_SHORTCUTS.includes(name);
    const types = event.key === "Dead" || [...event.key].length === 1;
    const pastes = name === "insert" && event.shiftKey;
    return types || pastes;
  }
}
