// GLPK's tree, one visit at a time.
import { addGrid } from "./board.js";
import { byId, connectSlider, counted, html, keepDrawn, rem, svg } from "./dom.js";
/** @import { Puzzle, Recording, Visit } from "./data.js" */

/** @type {Record<string, string>} */
const OUTCOMES = {
  branched: "GLPK split it on a variable that is not whole.",
  tightened: "GLPK tightened some bounds, and stayed in this node.",
  infeasible: "Pruned: not even fractions of moves can meet these bounds.",
  integral: "Every value is whole, so this is a solution, and the branch ends.",
  bound: "Pruned: nothing below here can beat the incumbent.",
  unreported:
    "The LP alone does not close this node. GLPK went no further here, and does not say why.",
  open: "It was still open when the recording ended.",
};

/** A parent comes before its children. @param {Visit[]} visits @returns {{x: number, depth: number}[]} */
function layOut(visits) {
  const leaves = visits.map(() => 0);
  for (let index = visits.length - 1; index >= 0; index--) {
    leaves[index] ||= 1;
    if (index) leaves[visits[index].parent] += leaves[index];
  }
  /** @type {{x: number, depth: number, next: number}[]} */
  const places = [];
  visits.forEach(({ parent }, index) => {
    const above = places[parent] ?? { depth: -1, next: 0 };
    places.push({
      x: (above.next + leaves[index] / 2) / leaves[0],
      depth: above.depth + 1,
      next: above.next,
    });
    above.next += leaves[index];
  });
  return places;
}

/** @param {Visit[]} visits @param {number} index @returns {number[]} from the root down */
function pathTo(visits, index) {
  return index < 0 ? [] : [...pathTo(visits, visits[index].parent), index];
}

/** @param {Visit[]} visits @param {{x: number, depth: number}[]} places @param {number} current @returns {SVGElement} */
function drawTree(visits, places, current) {
  const [width, height, margin] = [byId("tree-picture").clientWidth, 16 * rem(), 10];
  const deepest = Math.max(1, ...places.map((place) => place.depth));
  /** @param {number} index @returns {string} */
  const at = (index) =>
    `${margin + places[index].x * (width - 2 * margin)} ${margin + (places[index].depth / deepest) * (height - 2 * margin)}`;
  /** @param {number[]} indices @param {number} r @returns {string} */
  const discs = (indices, r) =>
    indices
      .map((i) => `M${at(i)}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`)
      .join("");
  const all = [...visits.keys()];
  const edges = all.slice(1).map((index) => `M${at(visits[index].parent)}L${at(index)}`);
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": "The tree, with the visits so far as dots" },
    svg("path", { class: "edge", d: edges.join("") }),
    ...Object.keys(OUTCOMES).map((outcome) => {
      const visited = all.filter((index) => index <= current && visits[index].outcome === outcome);
      return svg("path", {
        class: `dot ${outcome}`,
        d: discs(visited, visits.length > 300 ? 2 : 4),
      });
    }),
    svg("path", {
      class: "trace current",
      d: `M${pathTo(visits, current).map(at).join("L")}${discs([current], 7)}`,
    }),
  );
}

/** @param {Puzzle} puzzle @param {Recording} mip @param {number} index @returns {string} */
function describeVisit(puzzle, mip, index) {
  const visit = mip.visits[index];
  const moves = puzzle.columns.length;
  const changes = visit.bounds.map(([column, lower, upper]) => {
    const name =
      column < moves
        ? puzzle.moveNames[column]
        : `the slack of ${puzzle.equationNames[column - moves]}`;
    return lower === upper ? `${name} = ${lower}` : `${name} from ${lower} to ${upper}`;
  });
  const slacks = visit.values.filter(([column, value]) => column >= moves && value % 1).length;
  const more = changes.length > 3 ? ` and ${changes.length - 3} more` : "";
  return [
    `Visit ${index + 1} of ${mip.cutShort ? "the first " : ""}${mip.visits.length}:`,
    index ? `${changes.slice(0, 3).join(", ") || "the same bounds"}${more}.` : "the root.",
    visit.objective === null ? "" : `Recomputed bound ${Number(visit.objective.toFixed(2))}.`,
    slacks ? `It has fractions in ${counted(slacks, "slack")}.` : "",
    visit.incumbent === null ? "No incumbent yet." : `Incumbent ${visit.incumbent}.`,
    OUTCOMES[visit.outcome],
  ].join(" ");
}

/** @param {Puzzle} puzzle @param {Recording} mip @returns {void} */
export function showTree(puzzle, mip) {
  const { visits } = mip;
  const places = layOut(visits);
  const cells = addGrid(puzzle, byId("tree-board"), puzzle.moves);
  const outcomes = Object.keys(OUTCOMES).filter((name) =>
    visits.some((visit) => visit.outcome === name),
  );
  byId("tree-legend").append(
    ...outcomes.map((name) => html("span", { class: `key ${name}` }, `● ${name}`)),
  );
  const update = connectSlider("tree-slider", visits.length - 1, (index) => {
    const values = new Map(visits[index].values);
    const bounds = pathTo(visits, index).flatMap((above) => visits[above].bounds);
    const fixed = new Map(bounds.map(([column, lower]) => [column, lower]));
    cells.forEach((cell, move) => {
      const value = fixed.get(move) ?? values.get(move) ?? 0;
      const isKnown = fixed.has(move) || visits[index].objective !== null;
      cell.classList.add("value");
      cell.classList.toggle("fixed", fixed.has(move));
      cell.style.setProperty("--value", String(value));
      cell.textContent = isKnown ? String(Number(value.toFixed(2))) : "";
    });
    byId("tree-picture").replaceChildren(drawTree(visits, places, index));
    byId("tree-status").textContent = describeVisit(puzzle, mip, index);
  });
  keepDrawn(byId("tree-picture"), update);
}
