/* exported Keystrokes */

/**
 * Says what a key means to a program with a window. Such a program learns of a key and of its text
 * in one event, so the text can't wait for the field.
 */
class Keystrokes {
  /** The last key was an accent that waits for its letter. */
  #followsDeadKey = false;
  /** The last thing that was copied is in the program's clipboard, and not in the browser's. */
  #hasCopiedInProgram = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    // Elsewhere, the user may copy something newer.
    addEventListener("blur", () => (this.#hasCopiedInProgram = false), { signal });
    addEventListener("copy", () => (this.#hasCopiedInProgram = false), { signal });
    // Where the system itself joins the accent and the letter, no key for the letter comes here.
    addEventListener("compositionend", () => (this.#followsDeadKey = false), { signal });
  }

  /**
   * Should the program get only the text that this key puts into the field?
   * @param {KeyboardEvent} event
   * @param {string | undefined} name
   * @param {boolean} isAltGr
   */
  isLeftToField(event, name, isAltGr) {
    if (event.key === "Dead") {
      this.#followsDeadKey = true;
      return true;
    }
    if (this.#followsDeadKey && Keystrokes.textOf(event, isAltGr)) {
      this.#followsDeadKey = false;
      return true;
    }
    const isShortcut = (event.ctrlKey || event.metaKey) && !isAltGr;
    if (isShortcut && (name === "c" || name === "x")) this.#hasCopiedInProgram = true;
    const pastes = (isShortcut && name === "v") || (event.shiftKey && name === "insert");
    return pastes && !this.#hasCopiedInProgram;
  }

  /**
   * The character that a key types, or nothing.
   * @param {KeyboardEvent} event
   * @param {boolean} isAltGr
   */
  static textOf({ key, ctrlKey, metaKey, altKey }, isAltGr) {
    // With Alt, a letter opens a menu. But on a Mac, Alt chooses signs such as @.
    const isShortcut = !isAltGr && (ctrlKey || metaKey || (altKey && /^[a-z0-9 ]$/i.test(key)));
    return !isShortcut && /^\P{Surrogate}$/u.test(key) ? key : "";
  }
}
