import { useRef, useState } from "preact/hooks";

import { type Address, address, change, EMPTY_BOARD, useAddress } from "../address";
import { useAnswer, useSettled, useSolver } from "../engine/hooks";
import type { BoardState, Change, Moment, Refusal } from "../engine/protocol";
import { Card, Download, Select } from "../parts/controls";
import { Progress, Refused } from "../parts/Progress";
import { capitalised } from "../parts/text";
import { Board } from "./Board";
import { ReviewCard, SearchCard, signsOf } from "./findings";
import { Records } from "./Records";
import { redo, redoable, replace, undo, undoable } from "./undo";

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
  const played = Math.min(at.after ?? total, total);
  const [refusal, setRefusal] = useState<Refusal>();
  const goTo = (move: number) => {
    setRefusal(undefined);
    change({ after: move >= total ? "" : String(Math.max(0, move)) });
  };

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
  const [opened, setOpened] = useState<{ sgf: string; notes: string[] }>();

  // Each edit waits for the one before, so that quick clicks are all played, in order.
  const [editor, edits] = [useSolver(), useRef(Promise.resolve())];
  const edit = (wanted: Change, keepsMoves = false) => {
    edits.current = edits.current.then(async () => {
      const reply = await editor.ask("edit", { at: momentOf(address()), change: wanted });
      setRefusal(reply?.refusal);
      if (reply?.answer) {
        const { after } = address();
        replace(
          reply.answer.sgf,
          keepsMoves ? after : "",
          wanted === "clear" || (!keepsMoves && after !== ""),
        );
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
              {status(position)}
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
            <p class="quiet" aria-live="polite">
              {opened?.sgf === fields.sgf && opened.notes.map((note) => `Note: ${note}.`).join("\n")}
            </p>
          </>
        )}
        <div class="row">
          <button disabled={!position} onClick={() => edit({ play: null })}>
            Pass
          </button>
          <button aria-disabled={undoable.length === 0} onClick={undo}>
            Undo
          </button>
          <button aria-disabled={redoable.length === 0} onClick={redo}>
            Redo
          </button>
          <button onClick={() => (position ? edit("clear") : replace(EMPTY_BOARD, "", true))}>
            New game
          </button>
          <Download label="Save as SGF" file="game.sgf" text={fields.sgf} />
        </div>
      </Card>
      <div class="findings">
        <SearchCard position={asked.answer} reach={reach} win={win} threat={threat} />
        <ReviewCard position={position} sgf={fields.sgf} reach={reach} played={played} goTo={goTo} />
        {position && (
          <Records
            size={position.size}
            rule={position.rule ?? "renju"}
            onOpen={(sgf, notes) => {
              setOpened({ sgf, notes });
              replace(sgf, "", true);
            }}
          />
        )}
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

function status({ moves, played, foul, winner, to_move }: BoardState): string {
  const last = moves[Number(played) - 1];
  const sentences = [
    last && `Move ${played} of ${moves.length}: ${capitalised(last.colour)} ${last.point ?? "passes"}.`,
    foul && `That is forbidden (${foul}), and loses the game.`,
    winner ? `${capitalised(winner)} has five in a row.` : to_move && `${capitalised(to_move)} to move.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
