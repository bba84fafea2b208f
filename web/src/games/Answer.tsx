import type { Finding } from "../engine/protocol";
import { Progress } from "../parts/Progress";
import { remedies, workLonger } from "./game";
import type { Sought } from "./useFinding";

const SIGNS = { proved: "✓", observed: "≈", refuted: "✗", unknown: "?" };
const MEANINGS = {
  proved: "The proof covers all the positions that this speaks of, not just those that were solved.",
  observed: "It holds on all that was solved, and may break further out.",
  refuted: "",
  unknown: "Positions can still be solved one by one, and drawn, played or written as a table.",
};
const SURENESS = { proved: 2, observed: 1, refuted: 0, unknown: 0 };

interface Props {
  pattern: Sought<"pattern">;
  formula: Sought<"formula">;
  /** The value that the pattern takes for each free parameter. */
  fixedAs: string[];
  /** Whether the formula holds only under a condition. */
  isPartial: boolean;
}

/** The surer of the formula and the pattern comes first, and a whole formula if they are as sure. */
export function Answer({ pattern, formula, fixedAs, isPartial }: Props) {
  const sureness = (finding: Finding | undefined) => (finding ? SURENESS[finding.status] : -1);
  const formulaLeads =
    sureness(formula.found) >= Math.max(1, sureness(pattern.found) + (isPartial ? 0.5 : 0));
  // That none was found is no news beside a proved formula.
  const showsPattern = !(
    formulaLeads &&
    formula.found?.status === "proved" &&
    pattern.found?.status === "unknown"
  );
  const patternLines = pattern.found?.words.split("\n") ?? [];
  const ofPattern = (
    <div key="pattern">
      {pattern.found && showsPattern && (
        <Words
          finding={pattern.found}
          isLead={!formulaLeads}
          note={fixedAs.length ? `This is for ${fixedAs.join(", ")}.` : ""}
        />
      )}
      <Progress
        of={pattern}
        doing={pattern.found ? "Trying the pattern further" : "Looking for a pattern"}
        remedies={remedies()}
      />
    </div>
  );
  const ofFormula = (
    <div key="formula">
      {formula.found && <Words finding={formula.found} isLead={formulaLeads} leavingOut={patternLines} />}
      {/* A fault in the rules is the same for both. */}
      {(!formula.refusal || formula.refusal.message !== pattern.refusal?.message) && (
        <Progress
          of={formula}
          doing={formula.found ? "Trying the formula further" : "Looking for a formula"}
          remedies={remedies()}
        />
      )}
    </div>
  );
  return (
    <div class="stack" aria-live="polite">
      {formulaLeads ? [ofFormula, ofPattern] : [ofPattern, ofFormula]}
      {pattern.answer &&
        formula.answer &&
        Math.max(sureness(pattern.answer), sureness(formula.answer)) < SURENESS.proved && (
          <button onClick={workLonger}>Look ten times as long</button>
        )}
    </div>
  );
}

interface WordsProps {
  finding: Finding;
  isLead?: boolean;
  note?: string;
  /** Lines that stand elsewhere on the page. */
  leavingOut?: string[];
}

export function Words({ finding: { status, words, formula }, isLead, note, leavingOut = [] }: WordsProps) {
  const [first = "", ...more] = words.split("\n");
  const own = more.filter((line) => !leavingOut.includes(line));
  // The command indents the sectors of a fold, which few readers want at once.
  const sectors = own.filter((line) => line.startsWith(" "));
  const details = [isLead && MEANINGS[status], ...own.filter((line) => !sectors.includes(line)), note];
  const [, verdict = "", rest = ""] = /^(\w*)(.*)$/.exec(first) ?? [];
  const code = formula && rest.endsWith(formula) ? formula : "";
  return (
    <div class={`finding ${status} ${isLead ? "lead" : ""}`}>
      <span class="sign" aria-hidden="true">
        {SIGNS[status]}
      </span>
      <p>
        <strong>{verdict}</strong>
        {rest.slice(0, rest.length - code.length)}
        {code && <code>{code}</code>}
      </p>
      {details.some(Boolean) && <p class="quiet">{details.filter(Boolean).join("\n")}</p>}
      {sectors.length > 0 && (
        <details class="quiet">
          <summary>The sectors</summary>
          <p>
            Lines from the corner cut the board into sectors. In each, the values repeat along both edges:
          </p>
          <p>{sectors.join("\n")}</p>
        </details>
      )}
    </div>
  );
}
