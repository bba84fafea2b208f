// Draws the values in sight, their axes, and the marks on them.

import type { Position, Window } from "../../engine/protocol";
import { type Cell, cellAt, centreOf, type Frame, positionOf } from "./geometry";
import { inkOn, type Palette, paletteFor } from "./palette";

export interface Mark {
  kind: "asked" | "winning" | "option" | "piece";
  position: Position;
  /** Where a winning move starts. */
  from?: Position | undefined;
  /** How many pieces stand there. */
  count?: number;
}

/** The values of a window, and a pixel for each. */
export interface Sheet {
  window: Window;
  values: Float64Array;
  palette: Palette;
  bitmap: OffscreenCanvas;
}

export interface Scene {
  frame: Frame;
  sheet: Sheet | undefined;
  isPlain: boolean;
  marks: Mark[];
  cursor: Cell | undefined;
}

export const MARGIN = { left: 46, bottom: 22 };
const LEAST_SCALE_FOR_TEXT = 15;

type Context = CanvasRenderingContext2D;

export function sheetOf(window: Window, values: Float64Array): Sheet {
  const palette = paletteFor(values);
  const image = new ImageData(window.columns, window.rows);
  values.forEach((value, index) => {
    if (!Number.isNaN(value)) {
      image.data.set(palette.colour(value), 4 * index);
      image.data[4 * index + 3] = 255;
    }
  });
  const bitmap = new OffscreenCanvas(window.columns, window.rows);
  bitmap.getContext("2d")?.putImageData(image, 0, 0);
  return { window, values, palette, bitmap };
}

/** NaN if the position has no value, and nothing if the sheet does not reach it. */
export function valueAt({ plane }: Frame, { window, values }: Sheet, cell: Cell): number | undefined {
  const first = plane.cellOf(window.origin);
  const [column, row] = first ? [Number(cell[0] - first[0]), Number(cell[1] - first[1])] : [-1, -1];
  return column >= 0 && column < window.columns && row >= 0
    ? values[row * window.columns + column]
    : undefined;
}

export function paint(canvas: HTMLCanvasElement, scene: Scene): void {
  const { frame, sheet, marks, cursor } = scene;
  const context = canvas.getContext("2d");
  if (!context) {
    return;
  }
  canvas.width = Math.round((frame.width + MARGIN.left) * devicePixelRatio);
  canvas.height = Math.round((frame.height + MARGIN.bottom) * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN.left, 0);
  context.textBaseline = "middle";
  const ink = getComputedStyle(canvas).color;
  paintAxes(context, frame, ink);
  context.beginPath();
  context.rect(0, 0, frame.width, frame.height);
  context.clip();
  context.textAlign = "center";
  if (sheet) {
    paintValues(context, scene, sheet);
  }
  marks.forEach((mark) => paintMark(context, frame, mark));
  if (cursor) {
    const [[x, y], side] = [centreOf(frame, cursor), Math.max(frame.view.scale, 6)];
    outline(context, 1, () => context.rect(x - side / 2, y - side / 2, side, side));
  }
}

function paintValues(
  context: Context,
  { frame, isPlain }: Scene,
  { window, values, palette, bitmap }: Sheet,
): void {
  const first = frame.plane.cellOf(window.origin);
  if (!first) {
    return;
  }
  const [[left, start], { scale }] = [centreOf(frame, first), frame.view];
  const rowStep = frame.plane.growsUp ? -scale : scale;
  if (!isPlain) {
    context.save();
    context.transform(scale, 0, 0, rowStep, left - scale / 2, start - rowStep / 2);
    context.imageSmoothingEnabled = false;
    context.drawImage(bitmap, 0, 0);
    context.restore();
  }
  if (scale < (isPlain ? 4 : LEAST_SCALE_FOR_TEXT)) {
    return;
  }
  context.font = `${Math.min(15, scale * 0.52)}px system-ui, sans-serif`;
  values.forEach((value, index) => {
    const [x, y] = [
      left + (index % window.columns) * scale,
      start + Math.floor(index / window.columns) * rowStep,
    ];
    if (x < -scale || y < -scale || x > frame.width + scale || y > frame.height + scale) {
      return;
    }
    if (Number.isNaN(value)) {
      context.fillStyle = "#888";
      context.fillText("·", x, y);
    } else if (isPlain) {
      context.fillStyle = "#8884";
      context.fillRect(x - scale / 2 + 0.5, y - scale / 2 + 0.5, scale - 1, scale - 1);
    } else if (value < 10_000) {
      context.fillStyle = inkOn(palette.colour(value));
      context.fillText(String(value), x, y + 0.5, scale - 2);
    }
  });
}

function paintAxes(context: Context, frame: Frame, ink: string): void {
  const { plane, view, width, height } = frame;
  const first = cellAt(frame, [0, plane.growsUp ? height : 0]);
  if (!first) {
    return;
  }
  context.fillStyle = ink;
  context.font = "11px system-ui, sans-serif";
  // The line under the picture gives a far position in full.
  const short = (number: string) => (number.length > 6 ? `…${number.slice(-4)}` : number);
  const ticks = (start: bigint, end: bigint, pixels: number, apart: number) => {
    const step = BigInt([1, 2, 5, 10, 20, 50].find((it) => it * view.scale >= apart) ?? 100);
    const count = Math.ceil(pixels / view.scale / Number(step)) + 1;
    return Array.from({ length: count }, (_, index) => (start / step + BigInt(index)) * step).filter(
      (it) => it < end,
    );
  };
  context.textAlign = "center";
  for (const column of ticks(first[0], plane.size[0], width, plane.growsUp ? 44 : 26)) {
    const [x] = centreOf(frame, [column, 0n]);
    if (x >= 0 && x < width - 8) {
      context.fillText(plane.growsUp ? short(String(column)) : `+${column}`, x, height + MARGIN.bottom / 2);
    }
  }
  context.textAlign = "right";
  for (const row of ticks(first[1], plane.size[1], height, 24)) {
    const [, y] = centreOf(frame, [0n, row]);
    if (y > 5 && y <= height) {
      context.fillText(short(plane.growsUp ? String(row) : positionOf(plane, [0n, row]).join()), -5, y);
    }
  }
}

function paintMark(context: Context, frame: Frame, { kind, position, from, count = 1 }: Mark): void {
  const cell = frame.plane.cellOf(position);
  if (!cell) {
    return;
  }
  const [x, y] = centreOf(frame, cell);
  const radius = Math.max(frame.view.scale / 2, 5);
  const circle = (size: number) => () => context.arc(x, y, size, 0, 2 * Math.PI);
  if (kind === "asked") {
    outline(context, 2.5, () => context.rect(x - radius, y - radius, 2 * radius, 2 * radius));
  } else if (kind === "option") {
    outline(context, 2, circle(radius / 5));
  } else if (kind === "piece") {
    outline(context, 2, circle(radius * 0.72));
    context.fillStyle = "#b3261e";
    context.fill();
    context.fillStyle = "#fff";
    context.font = `bold ${radius}px system-ui, sans-serif`;
    context.fillText(count > 1 ? String(count) : "", x, y + 0.5);
  } else {
    outline(context, 2.5, circle(radius));
    const source = from && frame.plane.cellOf(from);
    if (source) {
      const [fromX, fromY] = centreOf(frame, source);
      const [angle, length] = [Math.atan2(fromY - y, fromX - x), Math.hypot(fromX - x, fromY - y)];
      const at = (distance: number) =>
        [x + distance * Math.cos(angle), y + distance * Math.sin(angle)] as const;
      outline(context, 2, () => {
        context.moveTo(...at(radius));
        context.lineTo(...at(Math.max(radius, Math.min(length - radius, 1e5))));
      });
    }
  }
}

/** White on black, which shows on every colour. */
function outline(context: Context, width: number, trace: () => void): void {
  context.beginPath();
  trace();
  for (const [colour, lineWidth] of [
    ["#000", width + 2.5],
    ["#fff", width],
  ] as const) {
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.stroke();
  }
}
