/* exported drawStrokes */

/**
 * Draws runs of one colour. `strokes.rs` in the codec has the format.
 * @param {CanvasRenderingContext2D} context
 * @param {Uint8Array} steps
 * @param {number} top
 */
function drawStrokes(context, steps, top) {
  const [NEXT_ROW, SKIP_ROWS, NEW_STROKE] = [0xc0, 0xc1, 0xc2];
  const REACH = 4;
  /** @typedef {{ start: number, end: number, y: number, color: number }} Stroke */
  /** @type {Stroke[]} */
  const strokes = [];
  let [read, y] = [0, top];
  // These count in `strokes`: where the present row begins, and what is next in the row above.
  let [rowStart, above] = [0, 0];
  const takeNumber = () => steps[read++] | (steps[read++] << 8);

  while (read < steps.length) {
    const step = steps[read++];
    if (step === NEXT_ROW || step === SKIP_ROWS) {
      y += step === NEXT_ROW ? 1 : takeNumber();
      above = rowStart;
      rowStart = strokes.length;
    } else if (step === NEW_STROKE) {
      const start = takeNumber();
      const end = start + takeNumber();
      const color = (steps[read++] << 16) | (steps[read++] << 8) | steps[read++];
      strokes.push({ start, end, y, color });
      while (above < rowStart && strokes[above].end <= start) above++;
    } else {
      above += step >> 6;
      const { start, end, color } = strokes[above++];
      strokes.push({ start: start + ((step >> 3) & 7) - REACH, end: end + (step & 7) - REACH, y, color });
    }
  }

  // A change of colour costs more than a stroke.
  strokes.sort((one, other) => one.color - other.color);
  strokes.forEach(({ start, end, y, color }, index) => {
    if (color !== strokes[index - 1]?.color) context.fillStyle = `#${color.toString(16).padStart(6, "0")}`;
    context.fillRect(start, y, end - start, 1);
  });
}
