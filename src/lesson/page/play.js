// The playable board.
import { addArrowKeys, addGrid, isLit } from "./board.js";
import { byId, counted } from "./dom.js";
import { MOST_HINT_NULLITY, Solver, bitsOf, onesOf, startOf } from "./solver.js";
/** @import { Lesson, Puzzle } from "./data.js" */

class Game {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.puzzle = lesson.puzzle;
    this.solver = new Solver(this.puzzle);
    this.recorded =
      lesson.best.status === "optimal" ? lesson.best.moves.map((move) => move - 1) : null;
    this.start = startOf(this.puzzle);
    this.wrong = this.start;
    this.pressed = 0n;
    this.presses = 0;
    /** @type {number[] | null | undefined} the moves still to make, once they are known */
    this.plan = undefined;
  }

  /** @returns {void} */
  restart() {
    [this.wrong, this.pressed, this.presses, this.plan] = [this.start, 0n, 0, undefined];
  }

  /** The rest of an optimal plan is still optimal. @param {number} move @returns {void} */
  press(move) {
    this.wrong ^= bitsOf(this.puzzle.columns[move]);
    this.pressed ^= bitsOf([move]);
    this.presses++;
    this.plan = this.plan?.includes(move) ? this.plan.filter((other) => other !== move) : undefined;
  }

  /** @param {number} cell @returns {void} */
  redraw(cell) {
    if (this.puzzle.cellKinds[cell] === "?") return;
    const cells = (1n << BigInt(this.puzzle.cells)) - 1n;
    this.start = ((this.wrong ^ bitsOf([cell])) & cells) | (this.start & ~cells);
    this.restart();
  }

  /** A hidden last move toggles everything for free, when either colour wins. @returns {boolean} */
  get isSolved() {
    const hidden = this.puzzle.columns[this.puzzle.moves] ?? [];
    return this.wrong === 0n || this.wrong === bitsOf(hidden);
  }

  /**
   * Where a move earns, making it again would earn for ever, so there undoing one takes its cost back.
   * @returns {number[] | null | undefined} null without a solution, and undefined if that is unknown
   */
  remaining() {
    if (this.plan === undefined && this.solver.canOptimise) {
      const costs = this.puzzle.costs.map(BigInt);
      if (costs.some((cost) => cost < 0n))
        for (const move of onesOf(this.pressed)) costs[move] *= -1n;
      const moves = this.solver.cheapest(this.wrong, costs);
      this.plan = moves && moves.filter((move) => move < this.puzzle.moves);
    } else if (this.plan === undefined && this.recorded && this.start === startOf(this.puzzle)) {
      const made = bitsOf(this.recorded);
      if ((this.pressed & ~made) === 0n) this.plan = onesOf(made ^ this.pressed);
    }
    return this.plan;
  }
}

/** @param {Game} game @returns {string} */
function describeGame(game) {
  const remaining = game.remaining();
  const made = `${counted(game.presses, "move")} made.`;
  if (game.isSolved && !remaining?.length) return `Solved, with ${made}`;
  if (remaining === null) return `${made} This board has no solution.`;
  return remaining ? `${made} The best way on takes ${counted(remaining.length, "move")}.` : made;
}

/** @param {Puzzle} puzzle @returns {string} */
function describeGoal({ columns, moves, cellKinds, litSymbol }) {
  const lit = `A lit cell is a “${litSymbol}” in the input.`;
  if (columns.length > moves) return `${lit} Make all cells alike.`;
  if (!cellKinds.includes("1")) return `${lit} Put every light out.`;
  return `${lit} ${cellKinds.includes("0") ? "Reach the target pattern." : "Light every cell."}`;
}

/** @param {Lesson} lesson @returns {void} */
export function showPlay(lesson) {
  const game = new Game(lesson);
  const { puzzle } = game;
  const lights = addGrid(puzzle, byId("play-board"), puzzle.cells, "button");
  const buttons = puzzle.width
    ? lights
    : addGrid(puzzle, byId("play-board"), puzzle.moves, "button");
  const isRedrawing = () => byId("redraw").ariaPressed === "true";

  /** @param {number} hinted @returns {void} */
  function update(hinted = -1) {
    const wrong = new Set(onesOf(game.wrong));
    lights.forEach((light, cell) => {
      const lit = isLit(puzzle, cell, wrong.has(cell));
      light.classList.toggle("on", lit);
      light.ariaLabel = `${puzzle.equationNames[cell]}, ${lit ? "on" : "off"}`;
      light.textContent = !puzzle.width
        ? puzzle.equationNames[cell]
        : puzzle.cellKinds[cell] === "?"
          ? "?"
          : "";
    });
    buttons.forEach((button, move) => {
      if (!puzzle.width) button.textContent = `▸${puzzle.moveNames[move]}`;
      if (move === hinted) button.textContent = "★";
    });
    const hint = hinted < 0 ? "" : ` Press ${puzzle.moveNames[hinted]}.`;
    byId("play-status").textContent = describeGame(game) + hint;
    for (const id of ["hint", "step"])
      byId(id).toggleAttribute("disabled", !game.remaining()?.length);
  }

  /** @param {HTMLElement} element @param {() => void} act @returns {void} */
  function onClick(element, act) {
    element.addEventListener("click", () => {
      act();
      update();
    });
  }

  for (const grid of new Set([lights, buttons])) {
    addArrowKeys(puzzle, grid);
    grid.forEach((element, index) =>
      onClick(element, () => {
        if (isRedrawing() && grid === lights) game.redraw(index);
        else if (grid === buttons) game.press(index);
      }),
    );
  }
  onClick(byId("step"), () =>
    game
      .remaining()
      ?.slice(0, 1)
      .forEach((move) => game.press(move)),
  );
  onClick(byId("restart"), () => game.restart());
  onClick(byId("redraw"), () => (byId("redraw").ariaPressed = String(!isRedrawing())));
  byId("hint").addEventListener("click", () => update(game.remaining()?.[0]));
  byId("play-goal").textContent = describeGoal(puzzle);
  byId("play-note").textContent =
    "While Redraw is on, a click changes one cell. The sections below stay with the first board. " +
    `A hint is always an optimal move. Up to nullity ${MOST_HINT_NULLITY} there is one for every board` +
    (game.solver.canOptimise ? "." : "; here, only along the recorded solution.");
  update();
}
