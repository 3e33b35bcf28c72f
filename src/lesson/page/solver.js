// Solves the boards that the player makes: elimination once, and then all solutions in Gray order.
/** @import { Puzzle } from "./data.js" */

export const MOST_HINT_NULLITY = 16;

/** @param {number[]} indices @returns {bigint} */
export function bitsOf(indices) {
  return indices.reduce((bits, index) => bits ^ (1n << BigInt(index)), 0n);
}

/** @param {bigint} bits @returns {number[]} */
export function onesOf(bits) {
  return [...bits.toString(2)].reverse().flatMap((digit, index) => (digit === "1" ? [index] : []));
}

/** @param {Puzzle} puzzle @returns {bigint} the equations that are wrong at the start */
export function startOf(puzzle) {
  return BigInt(`0b0${[...puzzle.rhs].reverse().join("")}`);
}

export class Solver {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    /** @type {{lead: bigint, toggled: bigint, moves: bigint}[]} */
    this.basis = [];
    /** @type {number[][]} */
    this.patterns = [];
    puzzle.columns.forEach((column, move) => {
      const { toggled, moves } = this.reduce(bitsOf(column), 1n << BigInt(move));
      if (toggled) this.basis.push({ lead: toggled & -toggled, toggled, moves });
      else this.patterns.push(onesOf(moves));
    });
  }

  /** @param {bigint} toggled @param {bigint} moves @returns {{toggled: bigint, moves: bigint}} */
  reduce(toggled, moves) {
    for (const row of this.basis) {
      if (toggled & row.lead) [toggled, moves] = [toggled ^ row.toggled, moves ^ row.moves];
    }
    return { toggled, moves };
  }

  /** @returns {boolean} */
  get canOptimise() {
    return this.patterns.length <= MOST_HINT_NULLITY;
  }

  /**
   * @param {bigint} wrong the equations to toggle @param {bigint[]} costs
   * @returns {number[] | null} the cheapest moves that do it, and the fewest of those; or null
   */
  cheapest(wrong, costs) {
    const { toggled, moves } = this.reduce(wrong, 0n);
    if (toggled) return null;
    const scale = BigInt(costs.length + 1);
    const weights = costs.map((cost) => cost * scale + 1n);
    const made = costs.map((_, move) => Boolean((moves >> BigInt(move)) & 1n));
    let best = [...made];
    for (let step = 1, change = 0n, least = 0n; step < 2 ** this.patterns.length; step++) {
      for (const move of this.patterns[31 - Math.clz32(step & -step)]) {
        change += made[move] ? -weights[move] : weights[move];
        made[move] = !made[move];
      }
      if (change < least) [least, best] = [change, [...made]];
    }
    return best.flatMap((isMade, move) => (isMade ? [move] : []));
  }
}
