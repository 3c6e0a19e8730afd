/* exported KeyNames */

/** The names of the whole keyboard's keys. `key_names.rs` in the kit has the same. */
class KeyNames {
  /** @type {Record<string, string>} The keys that no layout changes, by `KeyboardEvent.key`. */
  static FIXED = {
    ArrowUp: "up", ArrowLeft: "left", ArrowDown: "down", ArrowRight: "right",
    Home: "home", End: "end", PageUp: "pageup", PageDown: "pagedown",
    " ": "space", Enter: "enter", Tab: "tab", Escape: "escape",
    Backspace: "backspace", Delete: "delete", Insert: "insert",
    Shift: "shift", Control: "control", Alt: "alt", Meta: "meta", CapsLock: "capslock", ContextMenu: "menu",
  };

  /** @type {Record<string, string>} Most names are also that of a place on an American keyboard. */
  static PUNCTUATION = {
    "-": "minus", "=": "equal", "[": "bracketleft", "]": "bracketright", "\\": "backslash",
    ";": "semicolon", "'": "quote", "`": "backquote", ",": "comma", ".": "period", "/": "slash",
    "+": "plus", "*": "asterisk", "#": "hash", "<": "less",
  };

  /** @type {Map<string, string>} The punctuation that each place has typed without a modifier. */
  #seen = new Map();

  /**
   * A key goes by its label. Where that has no name, as on a Russian keyboard, it goes by its place.
   * @param {KeyboardEvent} event
   * @returns {string | undefined}
   */
  of(event) {
    const { key, code } = event;
    if (key in KeyNames.FIXED) return KeyNames.FIXED[key];
    if (/^F([1-9]|1[0-2])$/.test(key)) return key.toLowerCase();
    // AZERTY types its digits with Shift, and others type signs with it.
    if (code.startsWith("Digit")) return code.slice(-1);
    // After a dead key, a letter has an accent that its label lacks.
    const label = code.startsWith("Key") ? key.normalize("NFD").replace(/\p{Mark}/gu, "") : key;
    if (/^[a-z0-9]$/i.test(label)) return label.toLowerCase();

    const isModified = event.shiftKey || event.altKey || event.getModifierState("AltGraph");
    if (!isModified && key in KeyNames.PUNCTUATION) this.#seen.set(code, KeyNames.PUNCTUATION[key]);
    // Without a place, as on a phone, one key can't be told from another.
    if (!code) return KeyNames.PUNCTUATION[key];
    return this.#seen.get(code) ?? KeyNames.#ofPlace(code);
  }

  /** @param {string} code */
  static #ofPlace(code) {
    const place = code.toLowerCase();
    if (/^key[a-z]$/.test(place)) return place.slice(-1);
    if (place === "intlbackslash") return "less";
    return Object.values(KeyNames.PUNCTUATION).find((name) => name === place);
  }
}
