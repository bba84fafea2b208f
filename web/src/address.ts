// The page's state, which lives after the `#` of its address. A browser sends that part to no host.
// People keep links, so a field's name, meaning and default must not change.

import { useEffect, useState } from "preact/hooks";

import { OPENING } from "./games/gallery";

export const EMPTY_BOARD = "(;GM[4]SZ[15]RU[renju])";

/** The most that the engine takes. */
export const MOST_MEMORY = "5e8";

/** docs/page.md says what each field means. */
const DEFAULTS = {
  view: "games",

  rules: "",
  misere: "",
  outcomes: "",
  if: "",
  trust: "",
  work: "1e10",
  memory: MOST_MEMORY,
  claim: "",
  of: "lose",
  at: "",
  tab: "picture",
  pieces: "",
  first: "",
  moves: "",
  under: "",
  form: "",
  size: "",
  lang: "rust",
  name: "value",

  sgf: EMPTY_BOARD,
  after: "",
  show: "win",
  by: "fours",
  depth: "16",
  threatDepth: "3",
  positions: "1e8",
  review: "",
};

type Parameter = `${"set" | "free"}.${string}`;
export type Address = Record<keyof typeof DEFAULTS, string> & Partial<Record<Parameter, string>>;

/** Safari refuses more than a hundred changes of address in ten seconds. */
const MS_BETWEEN_WRITES = 120;

const listeners = new Set<(address: Address) => void>();
let current = read();
let pause: number | undefined;

function read(): Address {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return { ...DEFAULTS, ...("rules" in fields ? {} : OPENING), ...fields };
}

export function link(): string {
  // The rules always stand, since a link without them opens on the first game of the gallery.
  const defaults: Record<string, string | undefined> = { ...DEFAULTS, rules: undefined };
  const fields = Object.entries<string | undefined>(current).filter(
    (field): field is [string, string] => field[1] !== undefined && field[1] !== defaults[field[0]],
  );
  return new URL(`#${new URLSearchParams(fields).toString()}`, location.href).href;
}

function write(): void {
  if (pause === undefined && location.href !== link()) {
    history.replaceState(null, "", link());
    pause = window.setTimeout(() => {
      pause = undefined;
      write();
    }, MS_BETWEEN_WRITES);
  }
}

function become(address: Address): void {
  current = address;
  listeners.forEach((listener) => listener(address));
}

/** A change that would lose the user's work is a new page, which the browser's Back undoes. */
export function change(fields: Partial<Address>, kind?: "new page"): void {
  if (kind) {
    history.replaceState(null, "", link());
    history.pushState(null, "", link());
  }
  become({ ...current, ...fields });
  write();
}

/** Puts another game, with its own questions, in place of this one. */
export function openGame(fields: Partial<Address>, kind?: "new page"): void {
  const { sgf, after, lang, tab } = current;
  const dropped = Object.fromEntries(Object.keys(current).map((name) => [name, undefined]));
  change({ ...dropped, ...DEFAULTS, sgf, after, lang, tab, ...fields }, kind);
}

export function address(): Address {
  return current;
}

export function useAddress(): Address {
  const [, setAddress] = useState(current);
  useEffect(() => {
    listeners.add(setAddress);
    setAddress(current);
    return () => void listeners.delete(setAddress);
  }, []);
  return current;
}

/** The parameters that have a value, or a range to be free in, by name. */
export function parameters(address: Address, kind: "set" | "free"): Record<string, string> {
  const named = Object.entries(address).flatMap(([field, value]) =>
    field.startsWith(`${kind}.`) && value !== undefined
      ? [[field.slice(kind.length + 1), value] as const]
      : [],
  );
  return Object.fromEntries(named);
}

addEventListener("hashchange", () => become(read()));
