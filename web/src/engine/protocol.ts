// The questions that the engine takes, and its answers. `web/engine/src` has the same types.
// Where the command has a question too, the answer holds the fields of its `--json`.

/** Every number is its decimal digits, so that none is rounded. */
export type Integer = string;
export type Position = Integer[];
export type Colour = "black" | "white";

export interface Setup {
  rules: string;
  values: Record<string, string>;
  ranges: Record<string, string>;
  condition: string;
  misere: boolean;
  outcomes: boolean;
  trust: boolean;
  maxWork: string;
  maxPositions: string;
}

export type Remedy =
  | "more_positions"
  | "more_work"
  | "ask_outcomes"
  | "trust_pattern"
  | "trust_formula"
  | "give_size"
  | "write_table"
  | "read_as_losses"
  | "give_parameters"
  | "drop_best";

export interface Refusal {
  message: string;
  /** The line, the column and the width of what it points at in the rules. */
  place: [Integer, Integer, Integer] | null;
  remedies: Remedy[];
}

export interface Outline {
  /** A set has the width of its members. */
  parameters: { name: string; width: Integer | null }[];
  game: {
    coordinates: string[];
    has_values: boolean;
    allows_draws: boolean;
    splits: boolean;
    note: string | null;
  } | null;
  refusal: Refusal | null;
}

export interface Finding {
  status: "proved" | "observed" | "refuted" | "unknown";
  words: string;
  formula?: string;
  counterexample?: Position;
  parameters?: Record<string, Integer>;
}

export interface Pattern extends Finding {
  period?: Integer;
  dot: string | null;
}

export interface Sum {
  positions: Position[];
  winning_moves: { index: Integer; to: Position[] }[];
  words: string;
}

export interface Move {
  piece: Integer;
  to: Position[];
  name: string;
  /** The sum that it leaves. */
  after: string;
}

export interface Turn {
  pieces: { position: Position; name: string; moves: Move[]; has_more: boolean }[];
  outcome: "win" | "lose" | "draw";
  basis: "proved" | "search" | "observed";
  hints: Move[];
  /** The table's move. There is none if the game is over. */
  choice: Move | null;
}

export interface Window {
  origin: Position;
  perColumn: number[];
  perRow: number[];
  columns: number;
  rows: number;
  proved: boolean;
}

export type Form = "formula" | "pattern" | { claim: string } | { size: string };

export interface Code {
  source: string;
  data_bytes: Integer;
  file: string;
  command: string;
  build_script: string;
  note: string | null;
}

export interface Moment {
  sgf: string;
  after: number | null;
}

export interface Reach {
  byThreats: boolean;
  depth: string;
  threatDepth: string;
  maxPositions: string;
}

export type Change =
  | { play: string | null }
  | { set: [string, Colour | null] }
  | { turn: string }
  | { size: string }
  | { rule: string }
  | "clear";

export interface BoardState {
  size: Integer;
  rule: string | null;
  to_move: Colour | null;
  winner: Colour | null;
  black: string[];
  white: string[];
  moves: { colour: Colour; point: string | null }[];
  /** How many of the moves are on the board, and why the last of those was forbidden. */
  played: Integer;
  foul?: string | null;
  /** Why each point is forbidden. There is no list if judging them met the limit. */
  fouls: Record<string, string> | null;
}

export interface Review {
  moves: { error?: string }[];
  remarks: { number: Integer; remark: string }[];
  losing_move: string | null;
  note: string | null;
}

export interface Opened {
  games: Integer;
  notes: string[];
  sgf: string | null;
  error: string | null;
}

/** Each question's fields, and its answer. */
interface Exchanges {
  outline: [{ game: Setup }, Outline];
  pattern: [{ game: Setup }, Pattern];
  formula: [{ game: Setup }, Finding];
  claim: [{ game: Setup; claim: { lose: string } | { value: string } }, Finding];
  sum: [{ game: Setup; sum: string }, Sum];
  cells: [{ game: Setup; window: Window }, Float64Array];
  turn: [{ game: Setup; sum: string }, Turn];
  move: [{ game: Setup; sum: string; piece: number; to: string }, Move];
  code: [{ game: Setup; code: { form: Form; language: string; name: string } }, Code];
  open: [{ name: string; game: number; gamePerLine: boolean; size: string; rule: string }, Opened];
  edit: [{ at: Moment; change: Change }, { sgf: string }];
  board: [{ at: Moment }, BoardState];
  win: [{ at: Moment; reach: Reach }, { line?: string[] }];
  threat: [{ at: Moment; reach: Reach }, { threat: string[] | null; defences?: string[]; fours?: string[] }];
  review: [{ at: Moment; reach: Reach }, Review];
}

export type Kind = keyof Exchanges;
export type Fields<K extends Kind> = Exchanges[K][0];
export type Answer<K extends Kind> = Exchanges[K][1];
export type Reply<T> = { answer: T; refusal?: never } | { answer?: never; refusal: Refusal };

export interface ToWorker {
  module: WebAssembly.Module;
  kind: Kind;
  fields: Fields<Kind>;
  file: Uint8Array | undefined;
}

export type FromWorker = { progress: number } | { reply: Reply<unknown>; isBroken?: boolean };

export function refusal(message: string): { refusal: Refusal } {
  return { refusal: { message, place: null, remedies: [] } };
}
