// The games that the board has held. They outlive the view, so a look at another game loses none.

import { type Address, address, change } from "../address";

type Held = Pick<Address, "sgf" | "after">;

export const undoable: Held[] = [];
export const redoable: Held[] = [];

function held(): Held {
  return { sgf: address().sgf, after: address().after };
}

/** A change that `dropsMoves` is also a new page, since Back still works after a reload. */
export function replace(sgf: string, after: string, dropsMoves: boolean): void {
  undoable.push(held());
  redoable.length = 0;
  change({ sgf, after }, dropsMoves ? "new page" : undefined);
}

function swap(from: Held[], to: Held[]): void {
  const game = from.pop();
  if (game) {
    to.push(held());
    change(game);
  }
}

export const undo = () => swap(undoable, redoable);
export const redo = () => swap(redoable, undoable);
