import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { useAnswer } from "../../engine/hooks";
import type { Position } from "../../engine/protocol";
import { Field, Select } from "../../parts/controls";
import { Progress } from "../../parts/Progress";
import { type Game, remedies } from "../game";
import {
  type Cell,
  type Frame,
  positionOf,
  rowsOfHeaps,
  showing,
  slice,
  type View,
  windowOf,
} from "./geometry";
import { useGestures, zoomed } from "./gestures";
import { MARGIN, type Mark, paint, sheetOf, valueAt } from "./paint";
import { css, inkOn, type Palette } from "./palette";

interface Props {
  game: Game;
  /** A position to keep in sight. With more than two coordinates, it gives the others. */
  focus: Position | undefined;
  marks: Mark[];
  /** `from` is where a piece was dragged from. */
  onPick: (position: Position, from?: Position) => void;
  help: string;
  isForPlay?: boolean;
  /** Whether to hide the values, which would give a game away. */
  isPlain?: boolean;
}

/** Pixels to a cell: enough to read its value, or to put a finger on a piece. */
const [READING_SCALE, PLAYING_SCALE] = [18, 26];
const LONGEST_ROW = 1000;
/** A proof or a table that is under way is worth waiting for, however the view has moved since. */
const PATIENCE_MS = 3000;

/** Whole periods, so that equal values stand in columns. */
function usualRow(game: Game, width: number): number {
  const [period, fitting] = [Number(game.pattern?.period ?? 10), Math.floor(width / 30)];
  return period <= 100 ? period * Math.max(1, Math.floor(fitting / period)) : 20;
}

export function Picture({ game, focus, marks, onPick, help, isForPlay = false, isPlain = false }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const element = canvas.current;
    const measure = () =>
      element && setSize([element.clientWidth - MARGIN.left, element.clientHeight - MARGIN.bottom]);
    const [observer, theme] = [new ResizeObserver(measure), matchMedia("(prefers-color-scheme: dark)")];
    observer.observe(element ?? document.body);
    theme.onchange = measure;
    return () => {
      observer.disconnect();
      theme.onchange = null;
    };
  }, []);

  const names = game.coordinates;
  const [typedRow, setTypedRow] = useState("");
  const isRowValid = /^\d+$/.test(typedRow) && Number(typedRow) >= 1 && Number(typedRow) <= LONGEST_ROW;
  const row = isRowValid ? Number(typedRow) : usualRow(game, width);
  const [chosenAxes, setAxes] = useState<[number, number]>([0, 1]);
  const axes: [number, number] = Math.max(...chosenAxes) < names.length ? chosenAxes : [0, 1];
  const plane = names.length === 1 ? rowsOfHeaps(row) : slice(focus ?? names.map(() => "0"), axes);
  const focused = focus && plane.cellOf(focus);

  // The view and the cursor are the user's until the plane changes, or the focus leaves the view.
  const layout = `${plane.perColumn.join()} ${plane.perRow.join()}`;
  const [own, setOwn] = useState<{ layout: string; focus: string; view: View }>();
  const [pointed, setPointed] = useState<{ layout: string; focus: string; cell: Cell | undefined }>();
  const home: View = {
    x: 0n,
    y: 0n,
    scale:
      names.length === 1 ? Math.max(1, Math.min(44, width / row)) : isForPlay ? PLAYING_SCALE : READING_SCALE,
  };
  const now = { layout, focus: focus?.join() ?? "" };
  const frameOf = (state: typeof own): Frame => {
    const frame = { plane, view: state?.layout === layout ? state.view : home, width, height };
    const isSettled = !focused || (state?.layout === layout && state.focus === now.focus);
    return isSettled ? frame : { ...frame, view: showing(frame, focused) };
  };
  const frame = frameOf(own);
  const move = (next: (frame: Frame) => View) => setOwn((state) => ({ ...now, view: next(frameOf(state)) }));
  const cursor =
    (pointed?.layout === layout && pointed.focus === now.focus ? pointed.cell : undefined) ?? focused;

  const window = width > 0 ? windowOf(frame, game.pattern?.status === "proved") : undefined;
  const cells = useAnswer("cells", window && { game: game.fixed, window }, PATIENCE_MS);
  const { last } = cells;
  const isOfThisPlane =
    JSON.stringify([last?.fields.game, last?.fields.window.perColumn, last?.fields.window.perRow]) ===
    JSON.stringify([game.fixed, plane.perColumn, plane.perRow]);
  const sheet = useMemo(
    () => (last && isOfThisPlane ? sheetOf(last.fields.window, last.answer) : undefined),
    [last, isOfThisPlane],
  );

  useEffect(() => {
    if (canvas.current && width > 0) {
      paint(canvas.current, { frame, sheet, isPlain, marks, cursor });
    }
  });

  const gestures = useGestures({
    frame,
    cursor,
    move,
    setCursor: (cell) => setPointed({ ...now, cell }),
    holdsPiece: (cell) =>
      marks.some((it) => it.kind === "piece" && plane.cellOf(it.position)?.join() === cell.join()),
    pick: (cell, from) => {
      if (isForPlay && sheet && Number.isNaN(valueAt(frame, sheet, cell))) {
        return;
      }
      move((frame) => frame.view);
      onPick(positionOf(plane, cell), from && positionOf(plane, from));
    },
  });

  const axisChoices = Object.fromEntries(names.entries());
  const chooseAxis = (which: 0 | 1) => (text: string) => {
    const other = Number(text) === axes[1 - which] ? axes[which] : (axes[1 - which] ?? 0);
    setAxes(which === 0 ? [Number(text), other] : [other, Number(text)]);
  };
  const value = cursor && sheet && !isPlain ? valueAt(frame, sheet, cursor) : undefined;
  return (
    <figure class="picture">
      <div class="row">
        {names.length === 1 && (
          <Field label="Heaps a row" isShort example={String(row)} value={typedRow} onInput={setTypedRow} />
        )}
        {names.length > 2 && (
          <Select label="Across" choices={axisChoices} chosen={String(axes[0])} onChoose={chooseAxis(0)} />
        )}
        {names.length > 2 && (
          <Select label="Up" choices={axisChoices} chosen={String(axes[1])} onChoose={chooseAxis(1)} />
        )}
      </div>
      <div class="canvas">
        <canvas
          ref={canvas}
          tabindex={0}
          role="application"
          aria-label="The positions. Arrow keys move, with Shift by ten; plus and minus zoom; Enter picks."
          {...gestures}
        />
        <Progress of={cells} doing="Solving what is in sight" remedies={remedies()} />
      </div>
      <div class="row">
        <div class="zoom">
          <button aria-label="Zoom out" onClick={() => move(zoomed(1 / 2))}>
            −
          </button>
          <button aria-label="Zoom in" onClick={() => move(zoomed(2))}>
            +
          </button>
          <button onClick={() => move(() => home)}>To the start</button>
        </div>
        <output>
          {cursor &&
            positionOf(plane, cursor)
              .map((number, axis) => `${names[axis] ?? ""} = ${number}`)
              .join(", ")}
          {value !== undefined && `: ${meaning(value, game.givesOutcomes)}`}
        </output>
      </div>
      <figcaption>
        {sheet && !isPlain && <Legend palette={sheet.palette} givesOutcomes={game.givesOutcomes} />}
        <span class="quiet">
          {names.length > 1 && `${names[axes[0]] ?? ""} runs across, and ${names[axes[1]] ?? ""} up. `}
          {names.length > 2 &&
            `This is the slice ${names.flatMap((name, axis) => (axes.includes(axis) ? [] : [`${name} = ${String(plane.origin[axis])}`])).join(", ")}; ask about a position to change it. `}
          {typedRow && !isRowValid && `A row has 1 to ${LONGEST_ROW} heaps. `}
          {help} Drag to pan; after a click, scroll or pinch to zoom.
          {game.pattern?.status === "proved" && " The pattern is proved, so the picture has no edge."}
        </span>
      </figcaption>
    </figure>
  );
}

function meaning(value: number, givesOutcomes: boolean): string {
  if (Number.isNaN(value)) {
    return "no value";
  }
  if (value === 0 || givesOutcomes) {
    return `${givesOutcomes ? "" : "value 0, "}${["a loss", "a win", "a draw"][value] ?? ""}`;
  }
  return Number.isSafeInteger(value) ? `value ${value}, a win` : "a win; pick it for its value";
}

function Legend({
  palette: { least, most, isRamp, hasGaps, colour },
  givesOutcomes,
}: {
  palette: Palette;
  givesOutcomes: boolean;
}) {
  const values = isRamp ? [0, least, most] : Array.from({ length: most + 1 }, (_, value) => value);
  const words = givesOutcomes ? ["loss", "win", "draw"] : isRamp ? ["loss", "to", ""] : ["loss"];
  return (
    <ul class="legend" aria-label="Colours">
      {values.map((value, index) => (
        <li key={index}>
          <b style={{ background: css(colour(value)), color: inkOn(colour(value)) }}>
            {Number.isSafeInteger(value) ? value : `≈${value.toExponential(2)}`}
          </b>
          {words[index]}
        </li>
      ))}
      {hasGaps && (
        <li>
          <b>·</b>no value
        </li>
      )}
    </ul>
  );
}
