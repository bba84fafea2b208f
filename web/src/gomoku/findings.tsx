// What the searches found, in words and as signs on the board.

import { address, change, useAddress } from "../address";
import { type Asked, useAnswer } from "../engine/hooks";
import type { Answer, Colour, BoardState, Reach } from "../engine/protocol";
import { Card, Check, Field, Select } from "../parts/controls";
import { Progress, type Remedies } from "../parts/Progress";
import { capitalised, tenfold } from "../parts/text";
import type { Sign } from "./Board";

const other = (colour: Colour): Colour => (colour === "black" ? "white" : "black");
const means = ({ byThreats }: Reach) => (byThreats ? "threats" : "fours");
const searchFurther = () => change({ positions: tenfold(address().positions) });
const REMEDIES: Remedies = { more_positions: ["Search ten times as far", searchFurther] };

export function signsOf(
  { to_move }: BoardState,
  win?: Answer<"win">,
  threat?: Answer<"threat">,
): Map<string, Sign> {
  const attacker = win ? (to_move ?? "black") : other(to_move ?? "black");
  const line = (win?.line ?? threat?.threat ?? []).map((point, index): [string, Sign] => {
    const colour = index % 2 === 0 ? attacker : other(attacker);
    return [point, { text: String(index + 1), words: `step ${index + 1} of the line`, colour }];
  });
  const signs = new Map(line);
  const mark = (points: string[] = [], text: string, words: string) =>
    points.forEach((point) => {
      const step = signs.get(point);
      signs.set(
        point,
        step ? { ...step, text: step.text + text, words: `${step.words}, ${words}` } : { text, words },
      );
    });
  mark(threat?.fours, "!", "a four that puts it off");
  mark(threat?.defences, "+", "a defence");
  return signs;
}

interface SearchProps {
  position: BoardState | undefined;
  reach: Reach;
  win: Asked<"win">;
  threat: Asked<"threat">;
}

export function SearchCard({ position, reach, win, threat }: SearchProps) {
  const { show, by, depth, threatDepth, positions } = useAddress();
  const mover = position?.to_move ?? "black";
  const [own, opponent] = [capitalised(mover), capitalised(other(mover))];
  const within = reach.byThreats ? ` within depth ${reach.depth} and threat depth ${reach.threatDepth}` : "";
  const fouls = Object.entries(position?.fouls ?? {}).map(([point, foul]) => `${point} (${foul})`);
  const { threat: line, defences = [], fours = [] } = threat.answer ?? {};
  const sentences = [
    win.answer?.line && `${own} wins by continuous ${means(reach)}: ${win.answer.line.join(" ")}`,
    win.answer && !win.answer.line && `${own} has no win by continuous ${means(reach)}${within}.`,
    line === null && `${opponent} threatens no win by continuous ${means(reach)}${within}.`,
    line && `${opponent} threatens to win by continuous ${means(reach)}: ${line.join(" ")}`,
    line && `+ ${own}’s defences${within}: ${defences.join(" ") || "none"}`,
    fours.length > 0 && `! Fours that put it off: ${fours.join(" ")}`,
    fouls.length > 0 && `× Forbidden to Black: ${fouls.join(", ")}`,
    position?.fouls === null && "The forbidden points are past the limit of the search.",
  ];
  return (
    <Card title="Analysis">
      <div class="row">
        <Select
          label="Look for"
          choices={{ win: "a forced win", threat: "threats and defences", none: "fouls alone" }}
          chosen={show}
          onChoose={(show) => change({ show })}
        />
        <Select
          label="Wins by"
          choices={{ fours: "fours (VCF)", threats: "threats (VCT)" }}
          chosen={by}
          onChoose={(by) => change({ by })}
        />
      </div>
      <p class="reply" aria-live="polite">
        {sentences.filter(Boolean).join("\n")}
      </p>
      <Progress of={show === "win" ? win : threat} doing="Searching" remedies={REMEDIES} />
      <details>
        <summary>Depths and limits</summary>
        <p class="quiet">
          By fours, every attacking move makes four in a row. By threats, it may instead threaten a win by at
          most “threat depth” fours, and the attacker has “depth” moves. That finds more, and takes longer.
        </p>
        <div class="row">
          <Field label="Depth" isShort value={depth} onInput={(depth) => change({ depth })} />
          <Field
            label="Threat depth"
            isShort
            value={threatDepth}
            onInput={(threatDepth) => change({ threatDepth })}
          />
          <Field label="Positions" isShort value={positions} onInput={(positions) => change({ positions })} />
        </div>
      </details>
    </Card>
  );
}

interface ReviewProps {
  position: BoardState | undefined;
  sgf: string;
  reach: Reach;
  played: number;
  goTo: (move: number) => void;
}

export function ReviewCard({ position, sgf, reach, played, goTo }: ReviewProps) {
  const { review: isOn } = useAddress();
  const asked = useAnswer("review", isOn && position ? { at: { sgf, after: null }, reach } : undefined);
  const review = asked.answer;
  const move = (number: string) => {
    const { colour = "", point } = position?.moves[Number(number) - 1] ?? {};
    return `${number}. ${capitalised(colour)} ${point ?? "pass"}`;
  };
  return (
    <Card title="Review">
      <Check
        label={`Find where wins by ${means(reach)} were had, missed and allowed`}
        isOn={!!isOn}
        onToggle={(on) => change({ review: on ? "1" : "" })}
      />
      <Progress of={asked} doing="Reviewing" remedies={REMEDIES} />
      <div class="stack" aria-live="polite">
        {review?.remarks.length === 0 && <p>No move has or allows a win by {means(reach)}.</p>}
        {review?.losing_move && <p class="status">{review.losing_move}</p>}
        {review?.note && <p class="quiet">{review.note}.</p>}
        {review?.moves.some(({ error }) => error) && (
          <button onClick={searchFurther}>Search ten times as far</button>
        )}
      </div>
      {!!review?.remarks.length && (
        <ul class="remarks">
          {review.remarks.map(({ number, remark }) => (
            <li key={number}>
              <button aria-pressed={Number(number) === played} onClick={() => goTo(Number(number))}>
                {move(number)}: {remark}
              </button>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
