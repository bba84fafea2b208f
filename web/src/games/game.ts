import { type Address, address, change, MOST_MEMORY, parameters } from "../address";
import type { Finding, Pattern, Setup } from "../engine/protocol";
import type { Remedies } from "../parts/Progress";
import { tenfold } from "../parts/text";

/** Rules that were read without fault, and what is known of them so far. */
export interface Game {
  /** With a value for each parameter. */
  fixed: Setup;
  /** For formulas, in which some parameters may be free. */
  general: Setup;
  coordinates: string[];
  givesOutcomes: boolean;
  hasValues: boolean;
  allowsDraws: boolean;
  pattern: Pattern | undefined;
  formula: Finding | undefined;
}

export function generalSetup(address: Address): Setup {
  return {
    rules: address.rules,
    values: parameters(address, "set"),
    ranges: parameters(address, "free"),
    condition: address.if,
    misere: !!address.misere,
    outcomes: !!address.outcomes,
    trust: !!address.trust,
    maxWork: address.work,
    maxPositions: address.memory,
  };
}

export function fixedSetup(general: Setup): Setup {
  return { ...general, ranges: {}, condition: "" };
}

export function workLonger(): void {
  change({ work: tenfold(address().work) });
}

export function remedies(): Remedies {
  const { memory } = address();
  const trust = () => change({ trust: "1" });
  return {
    more_work: ["Allow ten times the work", workLonger],
    more_positions:
      Number(memory.replaceAll("_", "")) >= Number(MOST_MEMORY)
        ? "That is all the memory that the page can use. The command pregame can use more."
        : ["Allow all the memory that the page can use", () => change({ memory: MOST_MEMORY })],
    ask_outcomes: ["Ask only who wins, which is cheaper", () => change({ outcomes: "1" })],
    trust_pattern: ["Trust that pattern, at a risk", trust],
    trust_formula: ["Write it anyway, at a risk", trust],
    give_size: ["Write a table up to a size", () => change({ form: "size" })],
    write_table: ["Write a table up to a size", () => change({ form: "size" })],
  };
}
