import { useEffect, useRef, useState } from "preact/hooks";

import { address, change, useAddress } from "../address";
import { useAnswer, useSettled, useSolver } from "../engine/hooks";
import type { Move, Position, Refusal, Setup, Turn } from "../engine/protocol";
import { Field, Select } from "../parts/controls";
import { Progress, Refused } from "../parts/Progress";
import { type Game, remedies } from "./game";
import type { Mark } from "./picture/paint";
import { Picture } from "./picture/Picture";
import { exampleSum } from "./questions";

/** Long enough to see one's own move before the reply. */
const REPLY_MS = 450;
const MOST_BUTTONS = 16;
const MOST_STONES_DRAWN = 40;

type Played = Pick<Move, "name" | "after">;

/** The address holds each move with the sum that it left, so a link needs no game to be replayed. */
function readMoves(moves: string): Played[] {
  const entries = moves.split(";").filter(Boolean);
  return entries.map((entry) => entry.split(":")).map(([name = "", after = ""]) => ({ name, after }));
}

function spellMoves(moves: Played[]): string {
  return moves.map(({ name, after }) => `${name}:${after}`).join(";");
}

function fingerprint({ rules, values, misere }: Setup): string {
  const characters = Array.from(JSON.stringify([rules, values, misere]));
  return characters.reduce((hash, it) => (Math.imul(hash, 31) + it.charCodeAt(0)) >>> 0, 0).toString(36);
}

/** The typed sum with a piece taken `from` a cell, or else put there; and moved `to` another. */
function rearranged(sum: string, from: Position, to: Position | undefined): string {
  const terms = sum
    .split("+")
    .map((term) => term.trim())
    .filter(Boolean);
  const found = terms.findIndex((term) => term.match(/\d+/g)?.join() === from.join());
  const added = to ?? (found < 0 ? from : undefined);
  return [...terms.filter((_, index) => index !== found), ...(added ? [`(${added.join(", ")})`] : [])].join(
    " + ",
  );
}

const isAt = (position: Position) => (piece: { position: Position }) =>
  piece.position.join() === position.join();

export function Play({ game }: { game: Game }) {
  const fields = useAddress();
  const { pieces: typed, moves: spelled } = fields;
  // Under other rules the game waits, so that undoing an edit brings it back.
  const under = fingerprint(game.fixed);
  const first = [under, ""].includes(fields.under) ? fields.first : "";
  const moves = first ? readMoves(spelled) : [];
  const start = useSettled(typed, 150);
  const sum = moves.at(-1)?.after ?? (first ? typed : start);
  const asked = useAnswer("turn", sum.trim() ? { game: game.fixed, sum } : undefined);
  const turn = asked.answer;
  const pieces = (turn ?? (asked.state === "working" ? asked.last?.answer : undefined))?.pieces ?? [];
  const isYours = (count: number) => (count % 2 === 0) === (first === "you");
  const mayMove = !!first && isYours(moves.length) && !!turn?.choice;

  // What the user has picked or been told holds for one turn.
  const [choices, setChoices] = useState<{ moves: string; piece?: number; hint?: true; refusal?: Refusal }>();
  const {
    piece = Math.max(
      0,
      pieces.findIndex((it) => it.moves.length > 0),
    ),
    hint,
    refusal,
  } = (choices?.moves === spelled && first ? choices : undefined) ?? {};
  const choose = (more: Partial<typeof choices>) => setChoices({ moves: spelled, piece, hint, ...more });

  const play = (move: Played) => change({ moves: spellMoves([...moves, move]), under });
  // A button that starts the game or makes a move then vanishes, and must not take the keyboard's place with it.
  const heaps = useRef<HTMLDivElement>(null);
  const keepFocus = () => heaps.current?.focus({ preventScroll: true });
  const begin = (first: string) => {
    keepFocus();
    change({ first, moves: "", under });
  };
  const reply =
    first && !isYours(moves.length) && turn?.choice ? spellMoves([...moves, turn.choice]) : undefined;
  useEffect(() => {
    const timer = reply === undefined ? undefined : setTimeout(() => change({ moves: reply }), REPLY_MS);
    return () => clearTimeout(timer);
  }, [reply]);

  const referee = useSolver();
  const attempt = async (piece: number, to: string) => {
    const verdict = await referee.ask("move", { game: game.fixed, sum, piece, to });
    if (address().moves !== spelled || address().first !== first) {
      return;
    } else if (verdict?.answer) {
      if (document.activeElement?.closest("form")) {
        keepFocus();
      }
      play(verdict.answer);
    } else if (verdict) {
      choose({ piece, refusal: verdict.refusal });
    }
  };

  const onPick = (position: Position, from?: Position) => {
    const [there, dragged] = [pieces.findIndex(isAt(position)), from ? pieces.findIndex(isAt(from)) : -1];
    if (!first) {
      // The engine's spelling is the one that `rearranged` knows, but it lags behind quick clicks.
      const known =
        turn && address().pieces === sum ? turn.pieces.map(({ name }) => name).join(" + ") : address().pieces;
      change({ pieces: rearranged(known, from ?? position, from && position), first: "" });
    } else if (mayMove && !from && there >= 0) {
      // A second click on a piece that the chosen one can reach would be ambiguous, so that takes a drag.
      choose({ piece: there });
    } else if (mayMove) {
      void attempt(from ? dragged : piece, position.join(", "));
    }
  };

  const lastOfYours = moves.findLastIndex((_, index) => isYours(index));
  const chosen = mayMove ? pieces[piece] : undefined;
  const hints = hint && mayMove ? turn.hints : [];
  const marks: Mark[] = [
    ...(chosen?.moves ?? []).flatMap(({ to }) =>
      (to.length === 1 ? to : []).map((position): Mark => ({ kind: "option", position })),
    ),
    ...hints.flatMap((move) =>
      move.to.map((position): Mark => ({
        kind: "winning",
        position,
        from: pieces[Number(move.piece)]?.position,
      })),
    ),
    ...pieces.map(({ position }): Mark => ({
      kind: "piece",
      position,
      count: pieces.filter(isAt(position)).length,
    })),
    ...(chosen ? [{ kind: "asked" as const, position: chosen.position }] : []),
  ];
  return (
    <>
      {first ? (
        <div class="row turn">
          <p class="status" aria-live="polite">
            {turn && (hint && mayMove ? advice(turn) : status(turn, isYours(moves.length), moves.at(-1)))}
          </p>
          <button aria-disabled={!mayMove} onClick={() => choose({ hint: true })}>
            Hint
          </button>
          <button
            aria-disabled={lastOfYours < 0}
            onClick={() => lastOfYours >= 0 && change({ moves: spellMoves(moves.slice(0, lastOfYours)) })}
          >
            Undo
          </button>
          <button onClick={() => change({ first: "", moves: "" })}>New game</button>
        </div>
      ) : (
        <div class="row">
          <Field
            label="Heaps or pieces, joined by +"
            example={exampleSum(game)}
            value={typed}
            onInput={(text) => change({ pieces: text, first: "" })}
          />
          <button class="primary" disabled={!turn} onClick={() => begin("you")}>
            I move first
          </button>
          <button disabled={!turn} onClick={() => begin("table")}>
            The table moves first
          </button>
        </div>
      )}
      {game.coordinates.length === 2 && (
        <Picture
          game={game}
          isForPlay
          isPlain={!!first && !hint}
          focus={pieces[0]?.position.length === 2 ? pieces[0].position : undefined}
          marks={marks}
          onPick={onPick}
          help={
            first
              ? "Drag a piece, or click it and then where it goes."
              : "Click a cell to add a piece, or to take one away."
          }
        />
      )}
      <div class="row heaps" role="group" aria-label="Heaps or pieces" ref={heaps} tabindex={-1}>
        {pieces.map(({ name, position, moves }, index) => (
          <button
            key={index}
            aria-pressed={chosen && index === piece}
            aria-disabled={!mayMove || !moves.length}
            onClick={() => choose({ piece: index })}
          >
            {name}
            {position.length === 1 && Number(name) <= MOST_STONES_DRAWN && (
              <span aria-hidden="true">{"●".repeat(Number(name))}</span>
            )}
          </button>
        ))}
      </div>
      {chosen && (
        <Moves
          key={`${spelled} ${piece}`}
          piece={chosen}
          onPlay={(move) => {
            keepFocus();
            play(move);
          }}
          onType={(to) => void attempt(piece, to)}
        />
      )}
      {refusal && <Refused refusal={refusal} />}
      <Progress of={asked} doing="Solving" remedies={remedies()} />
      {moves.length > 0 && (
        <ol class="log" aria-label="Moves so far">
          {moves.map(({ name }, index) => (
            <li key={index}>{`${isYours(index) ? "You" : "Table"}: ${name}`}</li>
          ))}
        </ol>
      )}
    </>
  );
}

function status({ choice, outcome, basis }: Turn, isYours: boolean, last: Played | undefined): string {
  const played = isYours && last ? `The table played ${last.name}. ` : "";
  if (!choice) {
    const winner = (outcome === "win") === isYours ? "You win." : "The table wins.";
    return `${played}${isYours ? "You have" : "The table has"} no move. ${winner}`;
  }
  const doubt = basis === "observed" ? " The table trusts a pattern that is not proved." : "";
  return (isYours ? `${played}Your move.` : "The table’s move…") + doubt;
}

function advice({ outcome, hints }: Turn): string {
  const moves = hints.map(({ name }) => name).join(", or ");
  return {
    win: moves ? `You can win: play ${moves}.` : "You can win, but only by a move past 64 bits.",
    draw: `You can hold a draw: play ${moves}.`,
    lose: "Every move loses against best play.",
  }[outcome];
}

interface MovesProps {
  piece: Turn["pieces"][number];
  onPlay: (move: Move) => void;
  onType: (to: string) => void;
}

function Moves({ piece: { name, moves, has_more }, onPlay, onType }: MovesProps) {
  const [[listed, typed], setEntry] = useState(["0", ""]);
  if (moves.length <= MOST_BUTTONS && !has_more) {
    return (
      <div class="row" role="group" aria-label="Moves">
        {moves.length === 0 && <span class="quiet">{name} has no move.</span>}
        {moves.map((move) => (
          <button key={move.name} onClick={() => onPlay(move)}>
            {move.name}
          </button>
        ))}
      </div>
    );
  }
  const submit = (event: Event) => {
    event.preventDefault();
    const move = moves[Number(listed)];
    if (typed.trim() || !move) {
      onType(typed);
    } else {
      onPlay(move);
    }
  };
  return (
    <form class="row" onSubmit={submit}>
      <Select
        label={has_more ? "The first moves" : "Moves"}
        choices={Object.fromEntries(moves.map((move, index) => [index, move.name]))}
        chosen={listed}
        onChoose={(index) => setEntry([index, ""])}
      />
      <Field
        label={`Or type what ${name} becomes`}
        value={typed}
        onInput={(text) => setEntry([listed, text])}
      />
      <button class="primary">Move</button>
    </form>
  );
}
