// The steps of elimination, and what they find.
import { addGrid, isLit } from "./board.js";
import { lineChart, linearAxis } from "./charts.js";
import { byId, connectSlider, counted, html, keepDrawn, svg } from "./dom.js";
import { onesOf } from "./solver.js";
/** @import { Lesson } from "./data.js" */

const MOST_PATTERNS = 8;

/** @typedef {{rows: bigint[], rank: number, changed: number[]}} Stage */

/** Replays the recorded pivots. @param {Lesson} lesson @returns {Stage[]} */
function stagesOf({ puzzle, pivotRows }) {
  const first = [...puzzle.rhs].map((digit) => BigInt(digit) << BigInt(puzzle.columns.length));
  puzzle.columns.forEach((column, move) =>
    column.forEach((row) => (first[row] |= 1n << BigInt(move))),
  );
  /** @type {Stage[]} */
  const stages = [{ rows: first, rank: 0, changed: [] }];
  pivotRows.forEach((pivot, move) => {
    const { rank } = stages[move];
    const rows = [...stages[move].rows];
    if (pivot >= 0) [rows[rank], rows[pivot]] = [rows[pivot], rows[rank]];
    const changed = rows.flatMap((row, index) =>
      pivot >= 0 && index !== rank && (row >> BigInt(move)) & 1n ? [index] : [],
    );
    for (const index of changed) rows[index] ^= rows[rank];
    stages.push({ rows, rank: rank + Number(pivot >= 0), changed });
  });
  return stages;
}

/** @param {Lesson} lesson @param {Stage} stage @param {number} move @returns {SVGElement} */
function drawMatrix({ puzzle, pivotRows }, stage, move) {
  const [moves, height] = [puzzle.columns.length, stage.rows.length];
  const picture = svg("svg", {
    viewBox: `0 0 ${moves + 2} ${height}`,
    role: "img",
    "aria-label": "The matrix",
  });
  if (move >= 0) picture.append(svg("rect", { class: "band", x: move, width: 1, height }));
  if (pivotRows[move] >= 0)
    picture.append(svg("rect", { class: "band", y: stage.rank - 1, width: moves + 2, height: 1 }));
  picture.append(
    svg("path", {
      class: "rule",
      d: `M${moves + 0.5} 0V${height}`,
      "vector-effect": "non-scaling-stroke",
    }),
  );
  stage.rows.forEach((row, y) => {
    const squares = onesOf(row).map(
      (x) => `M${x + Number(x === moves) + 0.14} ${y + 0.14}h.72v.72h-.72z`,
    );
    picture.append(
      svg("path", {
        class: stage.changed.includes(y) ? "bit changed" : "bit",
        d: squares.join(""),
      }),
    );
  });
  return picture;
}

/** @param {Lesson} lesson @param {Stage} stage @param {number} move @returns {string} */
function describeStage({ puzzle, pivotRows }, stage, move) {
  if (move < 0)
    return `${counted(stage.rows.length, "equation")} in ${counted(puzzle.moves, "move")}. Move the slider.`;
  const step =
    pivotRows[move] < 0
      ? `No unused equation has ${puzzle.moveNames[move]}, so that move is free.`
      : `The equation in row ${pivotRows[move] + 1} has ${puzzle.moveNames[move]}. It takes row ${stage.rank}, and is ` +
        `added to ${counted(stage.changed.length, "other")} to clear that move from them.`;
  if (move + 1 < pivotRows.length) return step;
  const refuted = stage.rows.slice(stage.rank).some((row) => row !== 0n);
  return `${step} ${refuted ? "A row now says 0 = 1, so there is no solution." : "With the free moves at 0, the last column is a solution."}`;
}

/** @param {Lesson} lesson @returns {void} */
export function showElimination(lesson) {
  const stages = stagesOf(lesson);
  connectSlider("elimination-slider", stages.length - 1, (step) => {
    byId("matrix").replaceChildren(drawMatrix(lesson, stages[step], step - 1));
    byId("elimination-status").textContent = describeStage(lesson, stages[step], step - 1);
  })();
}

/** @param {Lesson} lesson @param {number} count @param {number[]} marked from 1 @param {string} mark @returns {HTMLElement[]} */
function addMarkedGrid({ puzzle }, count, marked, mark) {
  const stage = html("div", {
    class: "stage",
    role: "img",
    "aria-label": `Marked: ${marked.join(", ")}`,
  });
  const cells = addGrid(puzzle, stage, count);
  for (const index of marked) cells[index - 1]?.replaceChildren(mark);
  byId("patterns").append(stage);
  return cells;
}

/** @param {Lesson} lesson @returns {void} */
export function showAlgebra(lesson) {
  const { analysis, puzzle, best } = lesson;
  const share =
    analysis.solvable_share === "1/1"
      ? "Every board"
      : `One board in ${analysis.solvable_share.slice(2)}`;
  const sentences = [
    `The rank is ${analysis.rank} and the nullity ${analysis.nullity}. ${share} can be solved.`,
  ];
  if (analysis.witness) {
    const noun =
      puzzle.rhs.length > puzzle.cells ? "move that is neither forbidden nor forced" : "move";
    sentences.push(
      `This one cannot: every ${noun} toggles an even number of the crossed cells, but an odd number of them must change.`,
    );
    addMarkedGrid(lesson, puzzle.cells, analysis.witness, "✕").forEach((cell, index) =>
      cell.classList.toggle("on", isLit(puzzle, index, puzzle.rhs[index] === "1")),
    );
  } else {
    sentences.push(
      `This one has ${analysis.solutions} solution${analysis.solutions === "1" ? "" : "s"}.`,
    );
    if (best.status === "optimal") sentences.push(`The optimum is ${best.cost}.`);
    if (analysis.nullity)
      sentences.push(
        "Any two differ by a sum of quiet patterns, sets of moves that change nothing, such as these.",
      );
    for (const pattern of analysis.quiet_patterns?.slice(0, MOST_PATTERNS) ?? []) {
      const cells = addMarkedGrid(lesson, puzzle.moves, pattern, "●");
      for (const move of pattern) cells[move - 1].classList.add("on");
    }
  }
  byId("algebra-text").textContent = sentences.join(" ");

  const spread = analysis.by_cost ?? [];
  if (spread.length < 2) return;
  const across = linearAxis(spread[0].cost, spread[spread.length - 1].cost);
  const up = linearAxis(0, Math.max(4, ...spread.map((line) => line.solutions)));
  /** @type {([number, number] | null)[]} */
  const points = spread.flatMap(({ cost, solutions }) => [[cost, 0], [cost, solutions], null]);
  const holder = byId("spread");
  keepDrawn(holder, () =>
    holder.replaceChildren(
      lineChart(holder, "Solutions by cost", across, up, [{ style: 0, points }]),
    ),
  );
}
