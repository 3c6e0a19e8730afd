/* exported TextField */

/**
 * An unseen field that turns typing into `text=` words. Only a real field gets the text of dead
 * keys, of input methods and of a phone's keyboard.
 */
class TextField {
  /** The field always holds this, or a phone would report no Backspace. It has no width. */
  static FILLER = "\u200b";
  /** A longer text is cut off after this many characters. */
  static MAX_CHARACTERS = 20000;
  /** A word ends once it is this long, to fit into a message. */
  static WORD_LENGTH = 2900;

  element = document.createElement("textarea");
  #isComposing = false;

  /**
   * @param {HeldKeys} keys
   * @param {HTMLElement} stage The field lies in it, so that it works in full screen too.
   * @param {AbortSignal} signal
   */
  constructor(keys, stage, signal) {
    this.keys = keys;
    const field = this.element;
    field.id = "typing";
    field.ariaLabel = "Type to the program. To leave, press Escape and then Tab.";
    for (const help of ["autocapitalize", "autocomplete", "autocorrect"]) field.setAttribute(help, "off");
    field.spellcheck = false;
    stage.append(field);
    signal.addEventListener("abort", () => field.remove());
    this.#reset();
    this.#keepPhonesKeyboardDown();

    field.addEventListener("blur", () => this.#keepPhonesKeyboardDown());
    field.addEventListener("compositionstart", () => (this.#isComposing = true));
    field.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.#takeTyped();
    });
    field.addEventListener("input", (event) => {
      if (this.#isComposing) return;
      const isEnter = event instanceof InputEvent && event.inputType === "insertLineBreak";
      this.#takeTyped(isEnter || field.value === `${TextField.FILLER}\n`);
    });
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      this.sendText(event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "");
    });
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** A phone allows this only in answer to a tap. */
  raisePhonesKeyboard() {
    this.element.blur();
    this.element.inputMode = "text";
    this.focus();
  }

  /** It would cover the picture at every touch. */
  #keepPhonesKeyboardDown() {
    if (matchMedia("(pointer: coarse)").matches) this.element.inputMode = "none";
  }

  /** A phone's Backspace and Enter may be no keys, and show only in what the field holds. */
  #takeTyped(isEnter = false) {
    const { value } = this.element;
    const text = value.replace(TextField.FILLER, "");
    if (value === "") this.keys.send("backspace -backspace");
    else if (isEnter) this.keys.send("enter -enter");
    else this.sendText(text);
    this.#reset();
  }

  #reset() {
    this.element.value = TextField.FILLER;
    this.element.setSelectionRange(1, 1);
  }

  /** @param {string} text */
  sendText(text) {
    // This mends half a surrogate pair, which could not be percent-encoded.
    const whole = new TextDecoder().decode(new TextEncoder().encode(text));
    let encoded = "";
    for (const character of [...whole].slice(0, TextField.MAX_CHARACTERS)) {
      encoded += encodeURIComponent(character);
      if (encoded.length < TextField.WORD_LENGTH) continue;
      this.keys.send(`text=${encoded}`);
      encoded = "";
    }
    if (encoded) this.keys.send(`text=${encoded}`);
  }
}
