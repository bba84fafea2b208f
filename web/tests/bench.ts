// Times the page's worker beside the command. `PREGAME` must name a release build.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { test } from "@playwright/test";

import type { Fields, FromWorker, Kind, Setup } from "../src/engine/protocol";
import { gzippedSite, PREGAME, ROOT } from "./support";

const SAMPLES = 9;

function game(rules: string, outcomes: boolean): Setup {
  const limits = { maxWork: "1e10", maxPositions: "5e8" };
  return { rules, outcomes, values: {}, ranges: {}, condition: "", misere: false, trust: false, ...limits };
}

const window = {
  origin: ["0", "0"],
  perColumn: [1, 0],
  perRow: [0, 1],
  columns: 2000,
  rows: 2000,
  proved: false,
};
const JOBS: [string, Kind, Fields<Kind>][] = [
  ["table hyper-knights --size 2000x2000 --json", "cells", { game: game("hyper-knights", false), window }],
  // The engine solves a quarter further than it shows, so this is the same table, of which little is read.
  [
    "table hyper-knights --size 2000x2000 --summary",
    "cells",
    {
      game: game("hyper-knights", false),
      window: { ...window, origin: ["1600", "1600"], columns: 1, rows: 1 },
    },
  ],
  ["period wythoff --outcomes --json", "pattern", { game: game("wythoff", true) }],
  ["explain hyper-knights --json", "formula", { game: game("hyper-knights", false) }],
  ["period 0.16 --json", "pattern", { game: game("0.16", false) }],
];

function timeCommand(command: string): number {
  const start = performance.now();
  execFileSync(PREGAME, command.split(" "), { stdio: "ignore" });
  return performance.now() - start;
}

interface Job {
  engine: string;
  script: string;
  kind: Kind;
  fields: Fields<Kind>;
  samples: number;
}

/** In the browser. Each sample has a new worker, so it has solved nothing, and its start is not timed. */
async function timeWorkers({ engine, script, kind, fields, samples }: Job): Promise<number[]> {
  const module = await WebAssembly.compile(await (await fetch(engine)).arrayBuffer());
  const times = [];
  while (times.length < samples) {
    const worker = new Worker(script, { type: "module" });
    const ask = (kind: Kind) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
          if ("reply" in data) {
            (data.reply.refusal ? reject : resolve)(data.reply.refusal?.message);
          }
        };
        worker.postMessage({ module, kind, fields });
      });
    await ask("outline");
    await new Promise((resolve) => setTimeout(resolve, 200));
    const start = performance.now();
    await ask(kind);
    times.push(performance.now() - start);
    worker.terminate();
  }
  return times;
}

test("the site's size", () => {
  console.log(`${gzippedSite()} bytes under gzip`);
});

for (const [command, kind, fields] of JOBS) {
  test(command, async ({ page }) => {
    const assets = readdirSync(join(ROOT, "web/dist/assets"));
    const [engine = "", script = ""] = ["engine", "worker"].map(
      (start) => `assets/${assets.find((it) => it.startsWith(start)) ?? ""}`,
    );
    await page.goto("licences.txt");
    const times = await page.evaluate(timeWorkers, { engine, script, kind, fields, samples: SAMPLES });
    const native = Math.min(...Array.from({ length: SAMPLES }, () => timeCommand(command)));
    const shown = (ms = NaN) => `${ms.toFixed(1)} ms (${(ms / native).toFixed(2)} times)`;
    console.log(
      `command ${native.toFixed(1)} ms; page ${shown(Math.min(...times))}; its first run ${shown(times[0])}`,
    );
  });
}
