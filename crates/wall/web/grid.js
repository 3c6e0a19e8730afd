/* exported Grid */

/** Lays tiles out so that their pictures are as large as the display allows. Sizes are in CSS pixels. */
class Grid {
  /** Smaller tiles can't be read, so then the grid scrolls. */
  static LEAST = { width: 76, height: 62 };
  static SCROLLING_WIDTH = 112;
  /** Below this width a tile has no room for sentences. */
  static SMALL_WIDTH = 180;
  /** Up to this size a thumbnail is sharp enough. So few tiles get the whole picture anyway. */
  static THUMBNAIL_SIDE = 500;
  static FEW_TILES = 6;

  /** @type {"full" | "thumbnail"} The size in which its tiles need their pictures. */
  pictureSize = "thumbnail";

  /** @param {HTMLElement} area */
  constructor(area) {
    this.area = area;
  }

  /** @param {Tile[]} tiles */
  arrange(tiles) {
    const shapes = tiles.flatMap((tile) => tile.shape ?? []).sort((a, b) => a - b);
    const shape = shapes[Math.floor(shapes.length / 2)] ?? 4 / 3;
    const count = Math.max(tiles.length, 1);
    const gap = count > 40 ? 4 : 8;
    const layout = this.#fitting(count, shape, gap) ?? this.#scrolling(shape, gap);
    const { columns, width, height } = layout;

    const { style } = this.area;
    style.setProperty("--columns", `${columns}`);
    style.setProperty("--row-height", `${height}px`);
    style.setProperty("--gap", `${gap}px`);
    style.setProperty("--text-size", `${Grid.#textSize(layout)}px`);
    this.area.toggleAttribute("data-small", width < Grid.SMALL_WIDTH);
    const longestSide = Grid.#pictureHeight(layout, shape) * Math.max(shape, 1);
    this.pictureSize = count <= Grid.FEW_TILES || longestSide > Grid.THUMBNAIL_SIDE ? "full" : "thumbnail";
  }

  /**
   * The best layout that shows all tiles at once, if they can be read then.
   * @param {number} count
   * @param {number} shape
   * @param {number} gap
   */
  #fitting(count, shape, gap) {
    const layouts = Array.from({ length: count }, (_, index) => {
      const columns = index + 1;
      const rows = Math.ceil(count / columns);
      const height = Math.floor((this.area.offsetHeight - gap) / rows - gap);
      return { columns, width: this.#widthOf(columns, gap), height };
    });
    const readable = layouts.filter(({ width, height }) => width >= Grid.LEAST.width && height >= Grid.LEAST.height);
    return readable.sort((a, b) => Grid.#pictureHeight(b, shape) - Grid.#pictureHeight(a, shape))[0];
  }

  /**
   * @param {number} shape
   * @param {number} gap
   */
  #scrolling(shape, gap) {
    const columns = Math.max(Math.floor(this.area.offsetWidth / Grid.SCROLLING_WIDTH), 1);
    const width = this.#widthOf(columns, gap);
    return { columns, width, height: Math.round(width / Math.min(Math.max(shape, 0.8), 2)) + 20 };
  }

  /**
   * @param {number} columns
   * @param {number} gap
   */
  #widthOf(columns, gap) {
    return (this.area.offsetWidth - gap) / columns - gap;
  }

  /** @param {{ width: number, height: number }} tile */
  static #textSize({ width, height }) {
    return Math.round(Math.min(Math.max(8 + Math.min(width, 1.3 * height) / 28, 11), Math.max(innerWidth / 70, 16)));
  }

  /**
   * @param {{ width: number, height: number }} tile
   * @param {number} shape
   */
  static #pictureHeight(tile, shape) {
    return Math.min(tile.width / shape, tile.height - 1.5 * Grid.#textSize(tile));
  }
}
