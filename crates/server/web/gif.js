/* exported decodeGifImage */

/**
 * Decodes one image of a GIF, which has a colour table of its own. The browser could too, but only
 * as a file and some milliseconds later, which is too slow for many small changes.
 * @param {Uint8Array<ArrayBuffer>} bytes From its graphic control extension on.
 */
function decodeGifImage(bytes) {
  const numbers = new DataView(bytes.buffer, bytes.byteOffset);
  const [left, top, width, height] = [9, 11, 13, 15].map((at) => numbers.getUint16(at, true));
  const colorCount = bytes[17] & 0x80 ? 2 << (bytes[17] & 7) : 0;
  const isOpaque = (bytes[3] & 1) === 0;

  const table = new Uint8Array(4 * 256);
  for (let index = 0; index < colorCount; index++) {
    table.set(bytes.subarray(18 + 3 * index, 21 + 3 * index), 4 * index);
    table[4 * index + 3] = 255;
  }
  const colors = new Uint32Array(table.buffer);
  if (!isOpaque) colors[bytes[6]] = 0;

  const image = new ImageData(width, height);
  expandCodes(bytes.subarray(18 + 3 * colorCount), colors, new Uint32Array(image.data.buffer));
  return { left, top, image, isOpaque };
}

/** Where each code's pixels were first written, and how many they are. */
const codeStarts = new Uint32Array(4096);
const codeLengths = new Uint32Array(4096);

/**
 * Undoes LZW. A code stands for pixels that are there already, so it is a copy within `pixels`.
 * @param {Uint8Array} data The code size, and then blocks that each start with their length.
 * @param {Uint32Array} colors
 * @param {Uint32Array} pixels
 */
function expandCodes(data, colors, pixels) {
  const clearCode = 1 << data[0];
  const endCode = clearCode + 1;
  let codeSize = data[0] + 1;
  let nextCode = endCode + 1;
  let previousLength = 0;
  let written = 0;
  let [read, blockEnd, bits, bitCount] = [1, 1, 0, 0];

  while (written < pixels.length && read < data.length) {
    while (bitCount < codeSize) {
      if (read === blockEnd) blockEnd += 1 + data[read++];
      bits |= data[read++] << bitCount;
      bitCount += 8;
    }
    const code = bits & ((1 << codeSize) - 1);
    bits >>= codeSize;
    bitCount -= codeSize;

    if (code === endCode) return;
    if (code === clearCode) {
      codeSize = data[0] + 1;
      nextCode = endCode + 1;
      previousLength = 0;
      continue;
    }
    // A new code is the one before, and the first pixel of this one.
    if (previousLength > 0 && nextCode < codeStarts.length) {
      codeStarts[nextCode] = written - previousLength;
      codeLengths[nextCode] = previousLength + 1;
      nextCode++;
      if (nextCode === 1 << codeSize && codeSize < 12) codeSize++;
    }
    if (code < clearCode) {
      previousLength = 1;
      pixels[written++] = colors[code];
    } else {
      previousLength = codeLengths[code];
      // One by one, because the last pixel to copy may be the first that this writes.
      for (let from = codeStarts[code], end = from + previousLength; from < end; from++) {
        pixels[written++] = pixels[from];
      }
    }
  }
}
