// A dozen games, each of which shows something else of the language. They hold no answers.

import type { Address } from "../address";

export const OPENING = {
  rules: `# Move any one knight by one of six leaps.
# Who cannot move loses.
(x, y) -> (x+a, y+b) for (a, b) in {
  (1,-2), (-1,-3), (-1,-2),
  (-2,-1), (-3,-1), (-2,1)
}`,
  at: "14, 9",
  pieces: "(9, 6) + (5, 11)",
};

export const GALLERY: Record<string, Partial<Address>> = {
  "Hyper Knights": OPENING,
  "Take 1, 3 or 4": {
    rules: `# Take some stones from a heap.
# S is a parameter, and is a set.
n -> n-s for s in S`,
    "set.S": "{1, 3, 4}",
    outcomes: "1",
    at: "1e18",
    pieces: "20",
  },
  "Take up to K": {
    rules: `# K is left free, so the formula
# keeps it as a name.
n -> n-k for k in 1..=K`,
    "set.K": "4",
    "free.K": "1..=30",
    claim: "n % (K+1) == 0",
    at: "23",
    pieces: "13 + 7",
  },
  "Nim with three heaps": {
    rules: `# A position may have up to eight numbers.
(a, b, c) -> (m, b, c) for m in 0..a
(a, b, c) -> (a, m, c) for m in 0..b
(a, b, c) -> (a, b, m) for m in 0..c`,
    at: "9, 6, 5",
    pieces: "(3, 4, 5)",
  },
  "Wythoff's game": {
    rules: `# A queen moves towards the corner. The
# losses never repeat, but a small
# automaton knows them all.
(x, y) -> (x-k, y) for k in 1..=x
(x, y) -> (x, y-k) for k in 1..=y
(x, y) -> (x-k, y-k) for k in 1..=min(x, y)`,
    outcomes: "1",
    at: "17, 12",
    pieces: "(19, 13)",
  },
  "Lasker's Nim": {
    rules: `# Take from a heap, or split it. A comma
# separates the parts that a move leaves.
n -> m for m in 0..n
n -> a, n-a for a in 1..n`,
    at: "3 + 5 + 7",
    pieces: "3 + 5 + 7",
  },
  "Kayles, by its octal code": { rules: "0.77", at: "1e18", pieces: "12" },
  "The last stone loses": {
    rules: `# Under misère play, who cannot move wins.
misere
n -> n-k for k in {1, 2, 3}`,
    claim: "n % 4 == 0",
    at: "23",
    pieces: "15",
  },
  "Cutting a sheet": {
    rules: `# Cut a sheet in two. No piece may be
# thinner than 2.
where w >= 2 && h >= 2
(w, h) -> (a, h), (w-a, h) for a in 1..w
(w, h) -> (w, b), (w, h-b) for b in 1..h`,
    at: "9, 8",
    pieces: "(9, 8)",
  },
  "Subtract a digit": {
    rules: `# No proof can speak of digits, so this
# formula is only observed.
n -> n-d for d in digits(n) if d > 0`,
    outcomes: "1",
    at: "2027",
    pieces: "47",
  },
  "Take one, or copy a half": {
    rules: `# Take one stone, or turn an even heap into
# k heaps of half its size. Brackets make
# a list of parts.
n -> n-1
n -> [n/2 for i in 0..k] if n > 0 && n % 2 == 0`,
    "set.k": "3",
    at: "24",
    pieces: "6 + 9",
  },
  "A token on a graph": {
    rules: `# Move a token along an edge.
# Endless play is a draw.
draws
where n <= 7
n -> b for (a, b) in E if a == n`,
    "set.E": "{(1,0), (2,1), (2,3), (3,2), (4,1), (5,4), (6,3), (6,5), (7,5), (7,6)}",
    at: "6",
    pieces: "7",
  },
};
