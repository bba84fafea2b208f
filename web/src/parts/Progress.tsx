import type { Asked } from "../engine/hooks";
import type { Kind, Refusal, Remedy } from "../engine/protocol";
import { capitalised } from "./text";

/** The button that a view offers for each remedy: its text, and what it does. Or else, advice. */
export type Remedies = Partial<Record<Remedy, [string, () => void] | string>>;

interface Props {
  of: Omit<Asked<Kind>, "answer" | "last">;
  /** As in "Looking for a formula". */
  doing: string;
  remedies?: Remedies;
}

/** Stands for a question that has no answer: not yet, or not at all. */
export function Progress({ of: { state, progress, refusal, stop, retry }, doing, remedies }: Props) {
  if (state === "working") {
    return (
      <div class="row working">
        <span>{doing}…</span>
        {progress === undefined ? (
          <progress aria-label={doing} />
        ) : (
          <progress aria-label={doing} value={progress} />
        )}
        <button onClick={stop}>Stop</button>
      </div>
    );
  }
  if (state === "stopped") {
    return (
      <div class="row">
        <span class="quiet">{doing}: stopped.</span>
        <button onClick={retry}>Start again</button>
      </div>
    );
  }
  return refusal ? <Refused refusal={refusal} remedies={remedies} /> : null;
}

export function Refused({ refusal, remedies = {} }: { refusal: Refusal; remedies?: Remedies | undefined }) {
  // The lines that start with spaces quote the text, and point into it.
  const lines = refusal.message.split("\n");
  const quoted = lines.filter((line) => line.startsWith("  "));
  const offered = refusal.remedies.map((remedy) => remedies[remedy]).filter((it) => it !== undefined);
  return (
    <div class="refusal" role="alert">
      <p>{capitalised(lines.filter((line) => !quoted.includes(line)).join("\n"))}</p>
      {quoted.length > 0 && !refusal.place && <pre tabindex={0}>{quoted.join("\n")}</pre>}
      {offered.length > 0 && (
        <div class="row">
          {offered.map((offer) =>
            typeof offer === "string" ? (
              <p key={offer}>{offer}</p>
            ) : (
              <button key={offer[0]} onClick={offer[1]}>
                {offer[0]}
              </button>
            ),
          )}
        </div>
      )}
    </div>
  );
}
