/* exported RecordReader */

/**
 * One thing that the server says. `src/record.rs` has the format.
 * @typedef {object} ServerRecord
 * @property {"screen" | "mark" | "status" | "pulse" | "end" | "gif" | "png" | "jpeg" | "strokes"} kind
 * @property {Uint8Array<ArrayBuffer>} body
 */

/** Cuts a stream of bytes into records, however it was cut on its way. */
class RecordReader {
  /** @type {ServerRecord["kind"][]} */
  static KINDS = ["screen", "mark", "status", "pulse", "end", "gif", "png", "jpeg", "strokes"];

  #head = new Uint8Array(5);
  /** What is being filled: the head, or else a body. */
  #target = this.#head;
  #filled = 0;

  /**
   * Takes the next bytes, and returns the records that they complete.
   * @param {Uint8Array} bytes
   */
  read(bytes) {
    /** @type {ServerRecord[]} */
    const records = [];
    for (;;) {
      const part = bytes.subarray(0, this.#target.length - this.#filled);
      this.#target.set(part, this.#filled);
      this.#filled += part.length;
      bytes = bytes.subarray(part.length);
      if (this.#filled < this.#target.length) return records;

      this.#filled = 0;
      if (this.#target === this.#head) {
        this.#target = new Uint8Array(new DataView(this.#head.buffer).getUint32(1, true));
      } else {
        records.push({ kind: RecordReader.KINDS[this.#head[0]], body: this.#target });
        this.#target = this.#head;
      }
    }
  }
}
