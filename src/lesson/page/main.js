// Shows the sections that the data has something for.
import { showAlgebra, showElimination } from "./algebra.js";
import { readData } from "./data.js";
import { byId } from "./dom.js";
import { showGrowth, showMethods, titleOf } from "./methods.js";
import { showPlay } from "./play.js";
import { showBounds, showLadder } from "./runs.js";
import { showTree } from "./tree.js";
/** @import { Lesson, Recording } from "./data.js" */

/** @param {string} id @param {() => void} show @returns {void} */
function reveal(id, show) {
  byId(id).hidden = false;
  show();
}

/** @param {Lesson} lesson @returns {void} */
function showLesson(lesson) {
  const { mip, sat } = lesson;
  /** @type {[string, Recording][]} */
  const recordings = [];
  if (mip) recordings.push(["GLPK, textbook model", mip]);
  if (sat) recordings.push(["picosat, textbook model", sat]);
  reveal("play", () => showPlay(lesson));
  if (lesson.pivotRows.length) reveal("elimination", () => showElimination(lesson));
  reveal("algebra", () => showAlgebra(lesson));
  if (mip?.visits.length) reveal("tree", () => showTree(lesson.puzzle, mip));
  if (sat) reveal("ladder", () => showLadder(sat));
  if (recordings.length) reveal("bounds", () => showBounds(recordings));
}

/** @returns {void} */
function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const data = readData();
const isSweep = data.growth.length === 0;
byId("theme").addEventListener("click", switchTheme);
byId("subject").textContent = titleOf(data.tables[0]);
if (isSweep) byId("play").before(byId("growth"), byId("methods"));
if (data.lesson) showLesson(data.lesson);
reveal("methods", () => showMethods(data.tables));
reveal("growth", () => showGrowth(isSweep ? data.tables : data.growth));
