// Where positions lie in the picture. Coordinates reach 2^64, so only pixels are floating point.

import type { Position, Window } from "../../engine/protocol";

/** A column and a row. */
export type Cell = [bigint, bigint];

/** How the positions of a game are laid out in a plane. */
export interface Plane {
  /** The position in the first column and row, and what each step adds. */
  origin: bigint[];
  perColumn: number[];
  perRow: number[];
  size: Cell;
  /** Heaps are read from the top, and a board stands on its first row. */
  growsUp: boolean;
  cellOf: (position: Position) => Cell | undefined;
}

/** The first column and row in sight, in 1/1024 of a cell, and the pixels to a cell. */
export interface View {
  x: bigint;
  y: bigint;
  scale: number;
}

export interface Frame {
  plane: Plane;
  view: View;
  /** In pixels, without the margins. */
  width: number;
  height: number;
}

const END = 1n << 64n;
const FINE = 1024n;
export const SCALES = { least: 1, most: 64 };

const least = (a: bigint, b: bigint) => (a < b ? a : b);
const most = (a: bigint, b: bigint) => (a > b ? a : b);

export function rowsOfHeaps(length: number): Plane {
  const step = BigInt(length);
  const cellOf = ([heap = "0"]: Position): Cell => [BigInt(heap) % step, BigInt(heap) / step];
  return {
    origin: [0n],
    perColumn: [1],
    perRow: [length],
    size: [step, (END - 1n) / step + 1n],
    growsUp: false,
    cellOf,
  };
}

/** The plane of two axes that goes `through` a position. */
export function slice(through: Position, [x, y]: [number, number]): Plane {
  const isFixed = (axis: number) => axis !== x && axis !== y;
  return {
    origin: through.map((coordinate, axis) => (isFixed(axis) ? BigInt(coordinate) : 0n)),
    perColumn: through.map((_, axis) => Number(axis === x)),
    perRow: through.map((_, axis) => Number(axis === y)),
    size: [END, END],
    growsUp: true,
    cellOf: (position) =>
      position.every((coordinate, axis) => !isFixed(axis) || coordinate === through[axis])
        ? [BigInt(position[x] ?? 0), BigInt(position[y] ?? 0)]
        : undefined,
  };
}

export function positionOf({ origin, perColumn, perRow }: Plane, [column, row]: Cell): Position {
  return origin.map((start, axis) =>
    String(start + column * BigInt(perColumn[axis] ?? 0) + row * BigInt(perRow[axis] ?? 0)),
  );
}

export function clamped({ size }: Plane, [column, row]: Cell): Cell {
  return [most(0n, least(column, size[0] - 1n)), most(0n, least(row, size[1] - 1n))];
}

const inCells = (pixels: number, scale: number) => BigInt(Math.round((pixels * Number(FINE)) / scale));

/** The view in which the point that is `from` the top left in `frame` is at `to`, at this `scale`. */
export function moved(
  frame: Frame,
  from: [number, number],
  to: [number, number],
  scale = frame.view.scale,
): View {
  const { plane, view, width, height } = frame;
  const along = (y: number) => (plane.growsUp ? height - y : y);
  const next = Math.min(SCALES.most, Math.max(SCALES.least, scale));
  const x = view.x + inCells(from[0], view.scale) - inCells(to[0], next);
  const y = view.y + inCells(along(from[1]), view.scale) - inCells(along(to[1]), next);
  const within = (start: bigint, cells: bigint, pixels: number) =>
    most(0n, least(start, cells * FINE - inCells(pixels, next)));
  return { x: within(x, plane.size[0], width), y: within(y, plane.size[1], height), scale: next };
}

/** The same view if the cell is in sight, and otherwise one that has it in the middle. */
export function showing(frame: Frame, cell: Cell): View {
  const { view, width, height } = frame;
  const [x, y] = centreOf(frame, cell);
  const isInSight = (pixels: number, side: number) => pixels >= 0 && pixels <= side;
  const centred = (index: bigint, side: number) => index * FINE + FINE / 2n - inCells(side / 2, view.scale);
  const next = {
    x: isInSight(x, width) ? view.x : centred(cell[0], width),
    y: isInSight(y, height) ? view.y : centred(cell[1], height),
    scale: view.scale,
  };
  return moved({ ...frame, view: next }, [0, 0], [0, 0]);
}

export function centreOf({ plane, view, height }: Frame, [column, row]: Cell): [number, number] {
  const pixels = (index: bigint, start: bigint) =>
    (Number(index * FINE - start) / Number(FINE) + 0.5) * view.scale;
  return [pixels(column, view.x), plane.growsUp ? height - pixels(row, view.y) : pixels(row, view.y)];
}

export function cellAt({ plane, view, width, height }: Frame, [x, y]: [number, number]): Cell | undefined {
  const column = (view.x + inCells(x, view.scale)) / FINE;
  const row = (view.y + inCells(plane.growsUp ? height - y : y, view.scale)) / FINE;
  const isInside =
    x >= 0 && y >= 0 && x <= width && y <= height && column < plane.size[0] && row < plane.size[1];
  return isInside ? [column, row] : undefined;
}

/** The cells in sight. */
export function windowOf({ plane, view, width, height }: Frame, proved: boolean): Window {
  const first: Cell = clamped(plane, [view.x / FINE, view.y / FINE]);
  const count = (pixels: number, left: bigint) =>
    Number(least(BigInt(Math.ceil(pixels / view.scale) + 1), left));
  const [columns, rows] = [count(width, plane.size[0] - first[0]), count(height, plane.size[1] - first[1])];
  return {
    origin: positionOf(plane, first),
    perColumn: plane.perColumn,
    perRow: plane.perRow,
    columns,
    rows,
    proved,
  };
}
