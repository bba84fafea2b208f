// What the pointer, the wheel and the keys do to the picture.

import { useRef } from "preact/hooks";

import { type Cell, cellAt, clamped, type Frame, moved, showing, type View } from "./geometry";
import { MARGIN } from "./paint";

type Point = [number, number];

interface Picture {
  frame: Frame;
  cursor: Cell | undefined;
  /** Events may outrun renders, so each change starts from the latest frame. */
  move: (next: (frame: Frame) => View) => void;
  setCursor: (cell: Cell | undefined) => void;
  holdsPiece: (cell: Cell) => boolean;
  pick: (cell: Cell, from?: Cell) => void;
}

/** A press that strays no further than this is a click. */
const CLICK_PIXELS = 5;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function zoomed(factor: number): (frame: Frame) => View {
  return (frame) => {
    // The corner of the board stays in sight, if it was.
    const atStart = frame.plane.growsUp ? frame.height : 0;
    const about: Point = [frame.view.x ? frame.width / 2 : 0, frame.view.y ? frame.height / 2 : atStart];
    return moved(frame, about, about, frame.view.scale * factor);
  };
}

export function useGestures({ frame, cursor, move, setCursor, holdsPiece, pick }: Picture) {
  const pointers = useRef(new Map<number, Point>()).current;
  const press = useRef<{ at: Point; piece: Cell | undefined; isClick: boolean }>(undefined);
  const pointOf = (event: MouseEvent): Point => [event.offsetX - MARGIN.left, event.offsetY];
  const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  return {
    onPointerDown(event: PointerEvent & { currentTarget: Element }) {
      const [at, cell] = [pointOf(event), cellAt(frame, pointOf(event))];
      event.currentTarget.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, at);
      const isAlone = pointers.size === 1 && event.button === 0;
      press.current = isAlone
        ? { at, piece: cell && holdsPiece(cell) ? cell : undefined, isClick: true }
        : undefined;
    },
    onPointerMove(event: PointerEvent) {
      const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
      if (press.current && apart(press.current.at, to) > CLICK_PIXELS) {
        press.current.isClick = false;
      }
      if (!from || press.current?.piece) {
        setCursor(cellAt(frame, to));
      } else if (!press.current?.isClick) {
        pointers.set(event.pointerId, to);
        const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
        const pinch = other ? apart(other, to) / Math.max(1, apart(other, from)) : 1;
        move((frame) => moved(frame, from, to, frame.view.scale * pinch));
      }
    },
    onPointerUp(event: PointerEvent) {
      const [cell, { isClick, piece } = {}] = [cellAt(frame, pointOf(event)), press.current];
      pointers.delete(event.pointerId);
      press.current = undefined;
      if (cell && (isClick || piece)) {
        setCursor(cell);
        pick(cell, piece?.join() === cell.join() ? undefined : piece);
      }
    },
    onPointerCancel(event: PointerEvent) {
      pointers.delete(event.pointerId);
      press.current = undefined;
    },
    onWheel(event: WheelEvent) {
      // Until the picture is chosen, the wheel scrolls the page. A pinch on a touchpad comes with Ctrl.
      if (!event.ctrlKey && event.currentTarget !== document.activeElement) {
        return;
      }
      event.preventDefault();
      const [at, factor] = [pointOf(event), 2 ** (-event.deltaY / (event.deltaMode ? 8 : 300))];
      move((frame) => moved(frame, at, at, frame.view.scale * factor));
    },
    onKeyDown(event: KeyboardEvent) {
      const arrow = ARROWS[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) {
        return;
      } else if (arrow) {
        const [column, row] = cursor ??
          cellAt(frame, [1, frame.plane.growsUp ? frame.height - 1 : 1]) ?? [0n, 0n];
        const [stride, down] = [event.shiftKey ? 10 : 1, frame.plane.growsUp ? -arrow[1] : arrow[1]];
        const next = clamped(frame.plane, [column + BigInt(stride * arrow[0]), row + BigInt(stride * down)]);
        setCursor(next);
        move((frame) => showing(frame, next));
      } else if (["+", "=", "-"].includes(event.key)) {
        move(zoomed(event.key === "-" ? 1 / 1.5 : 1.5));
      } else if (["Enter", " "].includes(event.key) && cursor) {
        pick(cursor);
      } else {
        return;
      }
      event.preventDefault();
    },
  };
}
