// The table of all methods, and the chart of their growth.
import { lineChart, swatch } from "./charts.js";
import { byId, counted, duration, html, keepDrawn } from "./dom.js";
/** @import { Comparison, Result } from "./data.js" */

const SHOWN_AT_FIRST = [
  "brute",
  "chase",
  "walsh",
  "glpk slack, textbook",
  "glpk cuts, presolved",
  "sat descend, textbook",
  "sat descend, presolved",
];

/** @type {Record<string, string>} */
const WITHOUT_SEARCH = { optimal: "nothing to search", unsolvable: "elimination decided it" };

/** @param {Result} entry @returns {boolean} */
function isProved(entry) {
  return entry.status === "optimal" || entry.status === "unsolvable";
}

/** @param {Result} entry @returns {HTMLElement} */
function tableRow(entry) {
  const name = html("th", { scope: "row" }, entry.label);
  if (entry.skipped)
    return html(
      "tr",
      { class: "aside" },
      name,
      html("td", { colspan: 5 }, `Not run: ${entry.skipped}`),
    );
  const work = Object.entries(entry.work).map(([kind, count]) =>
    counted(count, kind.replace("sat_", "").slice(0, -1)),
  );
  const cells = [
    entry.status === "feasible"
      ? `${entry.bound} to ${entry.cost}`
      : String(entry.cost ?? entry.status),
    duration(entry.seconds),
    isProved(entry) ? Number(entry.relative.toPrecision(2)).toLocaleString("en") : "stopped",
    entry.model_variables ? `${entry.model_rows} × ${entry.model_variables}` : "",
    entry.model_variables ? work.join(", ") : (WITHOUT_SEARCH[entry.status] ?? ""),
  ];
  return html("tr", {}, name, ...cells.map((text) => html("td", {}, text)));
}

/** @param {Comparison} comparison @returns {string} */
export function titleOf({ shape, entries: [first] }) {
  return `${first.file}, ${first.name ?? `case ${first.case}`} (${shape})`;
}

/** @param {Comparison[]} tables @returns {void} */
export function showMethods(tables) {
  const select = /** @type {HTMLSelectElement} */ (byId("table-select"));
  const headings = ["Method", "Answer", "Time", "Relative", "Rows × variables", "Work"];
  const update = () =>
    byId("table").replaceChildren(
      html(
        "table",
        {},
        html(
          "thead",
          {},
          html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
        ),
        html("tbody", {}, ...tables[select.selectedIndex].entries.map(tableRow)),
      ),
    );
  select.append(...tables.map((table) => html("option", {}, titleOf(table))));
  select.addEventListener("change", update);
  byId("table-choice").hidden = tables.length < 2;
  byId("table").tabIndex = 0;
  update();
}

/** @param {Comparison[]} growth @returns {void} */
export function showGrowth(growth) {
  /** @param {Result} entry @returns {number} */
  const level = (entry) => Math.log10(Math.max(entry.seconds, 1e-6));
  const levels = growth.flatMap(({ entries }) => entries.filter(isProved).map(level));
  const low = Math.floor(Math.min(-3, ...levels));
  const high = Math.ceil(Math.max(low + 1, ...levels));
  /** @type {import("./charts.js").Axis[]} */
  const [across, up] = [
    {
      low: 0,
      high: Math.max(growth.length - 1, 1),
      ticks: [...growth.keys()],
      label: (index) => growth[index].shape.split(" ")[0],
    },
    {
      low,
      high,
      ticks: Array.from({ length: high - low + 1 }, (_, i) => low + i),
      label: (power) => duration(10 ** power),
    },
  ];
  const labels = growth[0].entries.map((entry) => entry.label);
  const byStyle = [...new Set([...SHOWN_AT_FIRST, ...labels])];
  const keys = labels.map((label) =>
    html(
      "button",
      { type: "button", class: "key", "aria-pressed": String(SHOWN_AT_FIRST.includes(label)) },
      swatch(byStyle.indexOf(label)),
      label,
    ),
  );
  const holder = byId("growth-chart");
  const draw = () => {
    /** @type {import("./charts.js").Series[]} */
    const series = labels.map((label, method) => ({
      style: byStyle.indexOf(label),
      dots: true,
      points: growth.map(({ entries }, index) =>
        isProved(entries[method]) ? [index, level(entries[method])] : null,
      ),
    }));
    const shown = series.filter((_, method) => keys[method].ariaPressed === "true");
    holder.replaceChildren(lineChart(holder, "Time by size", across, up, shown, 22));
  };
  for (const key of keys) {
    key.addEventListener("click", () => {
      key.ariaPressed = String(key.ariaPressed !== "true");
      draw();
    });
  }
  byId("growth-legend").append(...keys);
  keepDrawn(holder, draw);
}
