import { useRef, useState } from "preact/hooks";

import { type Address, address, change, EMPTY_BOARD, useAddress } from "../address";
import { useAnswer, useSettled, useSolver } from "../engine/hooks";
import type { Board as Position, Change, Moment, Refusal } from "../engine/protocol";
import { Card, Download, Select } from "../parts/controls";
import { capitalised, Progress, Refused } from "../parts/Progress";
import { Board } from "./Board";
import { ReviewCard, SearchCard, signsOf } from "./findings";
import { Records } from "./Records";

const SIZES = Object.fromEntries(
  Array.from({ length: 22 }, (_, index) => [index + 5, `${index + 5} × ${index + 5}`]),
);
const RULES = { freestyle: "Freestyle", standard: "Standard", renju: "Renju" };
const TOOLS = { play: "plays a move", black: "adds Black", white: "adds White", erase: "takes away" };

function momentOf({ sgf, after }: Address): Moment {
  return { sgf, after: /^\d{1,5}$/.test(after) ? Number(after) : null };
}

export function Gomoku() {
  const fields = useAddress();
  const at = momentOf(fields);
  const asked = useAnswer("board", { at });
  const position = asked.refusal ? undefined : asked.last?.answer;
  const total = position?.moves.length ?? 0;
  const played = asked.last?.fields.at.after ?? total;
  const goTo = (move: number) => change({ after: move >= total ? "" : String(Math.max(0, move)) });

  const limits = useSettled({
    depth: fields.depth,
    threatDepth: fields.threatDepth,
    maxPositions: fields.positions,
  });
  const reach = { byThreats: fields.by === "threats", ...limits };
  const search = asked.answer && !asked.answer.winner ? { at, reach } : undefined;
  const win = useAnswer("win", fields.show === "win" ? search : undefined);
  const threat = useAnswer("threat", fields.show === "threat" ? search : undefined);

  const [tool, setTool] = useState("play");
  const [refusal, setRefusal] = useState<Refusal>();
  const [earlier, setEarlier] = useState<Pick<Address, "sgf" | "after">[]>([]);
  const replace = (sgf: string, after = "") => {
    const before = { sgf: address().sgf, after: address().after };
    setEarlier((games) => [...games, before]);
    change({ sgf, after });
  };
  const undo = () => {
    change(earlier.at(-1) ?? {});
    setEarlier(earlier.slice(0, -1));
  };

  // Each edit waits for the one before, so that quick clicks are all played, in order.
  const [editor, edits] = [useSolver(), useRef(Promise.resolve())];
  const edit = (wanted: Change, keepsMoves = false) => {
    edits.current = edits.current.then(async () => {
      const reply = await editor.ask("edit", { at: momentOf(address()), change: wanted });
      setRefusal(reply?.refusal);
      if (reply?.answer) {
        replace(reply.answer.sgf, keepsMoves ? address().after : "");
      }
    });
  };
  const onPoint = (point: string) => {
    if (tool !== "play") {
      edit({ set: [point, tool === "black" || tool === "white" ? tool : null] });
    } else if (asked.answer?.moves[played]?.point === point) {
      goTo(played + 1);
    } else {
      edit({ play: point });
    }
  };

  return (
    <main class="gomoku">
      <Card title="Board" class="table">
        {asked.state === "working" && position ? null : <Progress of={asked} doing="Loading the solver" />}
        {position && (
          <>
            <Board
              position={position}
              played={played}
              signs={signsOf(position, win.answer, threat.answer)}
              onPoint={onPoint}
            />
            <div class="row steps">
              <Step label="First move" sign="|◀" isOff={played === 0} onClick={() => goTo(0)} />
              <Step label="Previous move" sign="◀" isOff={played === 0} onClick={() => goTo(played - 1)} />
              <input
                type="range"
                aria-label="Moves played"
                min={0}
                max={total}
                value={at.after ?? total}
                onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
              />
              <Step label="Next move" sign="▶" isOff={played === total} onClick={() => goTo(played + 1)} />
              <Step label="Last move" sign="▶|" isOff={played === total} onClick={() => goTo(total)} />
            </div>
            <p class="status" aria-live="polite">
              {status(position, played)}
            </p>
            {refusal && <Refused refusal={refusal} />}
            <div class="row">
              <Select label="A click" choices={TOOLS} chosen={tool} onChoose={setTool} />
              <Select
                label="To move"
                choices={{ black: "Black", white: "White" }}
                chosen={position.to_move ?? ""}
                onChoose={(turn) => edit({ turn })}
              />
              <Select
                label="Rule"
                choices={RULES}
                chosen={position.rule ?? ""}
                onChoose={(rule) => edit({ rule }, true)}
              />
              <Select
                label="Size"
                choices={SIZES}
                chosen={position.size}
                onChoose={(size) => edit({ size }, true)}
              />
            </div>
          </>
        )}
        <div class="row">
          <button disabled={!position} onClick={() => edit({ play: null })}>
            Pass
          </button>
          <button aria-disabled={earlier.length === 0} onClick={undo}>
            Undo
          </button>
          <button onClick={() => (position ? edit("clear") : replace(EMPTY_BOARD))}>New game</button>
          <Download label="Save as SGF" file="game.sgf" text={fields.sgf} />
        </div>
      </Card>
      <div class="findings">
        <SearchCard position={asked.answer} reach={reach} win={win} threat={threat} />
        <ReviewCard position={position} sgf={fields.sgf} reach={reach} played={played} goTo={goTo} />
        {position && <Records size={position.size} rule={position.rule ?? "renju"} onOpen={replace} />}
      </div>
    </main>
  );
}

function Step({
  label,
  sign,
  isOff,
  onClick,
}: {
  label: string;
  sign: string;
  isOff: boolean;
  onClick: () => void;
}) {
  return (
    <button aria-label={label} aria-disabled={isOff} onClick={onClick}>
      {sign}
    </button>
  );
}

function status({ moves, winner, to_move }: Position, played: number): string {
  const last = moves[played - 1];
  const move = last
    ? `Move ${played} of ${moves.length}: ${capitalised(last.colour)} ${last.point ?? "passes"}. `
    : "";
  return (
    move +
    (winner ? `${capitalised(winner)} has five in a row.` : to_move ? `${capitalised(to_move)} to move.` : "")
  );
}
