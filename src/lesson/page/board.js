// Draws cells in a grid. A problem without a board gets rows of a comfortable length.
import { html } from "./dom.js";
/** @import { Puzzle } from "./data.js" */

/**
 * @param {Puzzle} puzzle @param {HTMLElement} holder @param {number} count @param {string} tag
 * @returns {HTMLElement[]} the cells
 */
export function addGrid(puzzle, holder, count, tag = "div") {
  const cells = Array.from({ length: count }, (_, index) =>
    html(tag, { class: puzzle.width && puzzle.cellKinds[index] === "_" ? "cell hole" : "cell" }),
  );
  holder.append(
    html("div", { class: "board", style: `--width: ${gridWidth(puzzle, count)}` }, ...cells),
  );
  return cells;
}

/** @param {Puzzle} puzzle @param {number} count @returns {number} */
function gridWidth(puzzle, count) {
  return puzzle.width || Math.max(5, Math.ceil(Math.sqrt(count)));
}

/**
 * Makes a grid of buttons one stop for the Tab key, with the arrow keys moving within it.
 * @param {Puzzle} puzzle @param {HTMLElement[]} cells @returns {void}
 */
export function addArrowKeys(puzzle, cells) {
  const width = gridWidth(puzzle, cells.length);
  /** @type {Record<string, number>} */
  const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width };
  const first = cells.find((cell) => !cell.classList.contains("hole"));
  cells.forEach((cell, index) => {
    cell.tabIndex = cell === first ? 0 : -1;
    cell.addEventListener("focus", () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    });
    cell.addEventListener("keydown", (event) => {
      const stride = strides[event.key];
      if (!stride) return;
      event.preventDefault();
      let next = index + stride;
      while (cells[next]?.classList.contains("hole")) next += stride;
      cells[next]?.focus();
    });
  });
}

/** @param {Puzzle} puzzle @param {number} cell @param {boolean} wrong @returns {boolean} */
export function isLit(puzzle, cell, wrong) {
  return wrong !== (puzzle.cellKinds[cell] === "1");
}
