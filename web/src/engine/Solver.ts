import engineAddress from "../../generated/engine_bg.wasm?url";
import type { Answer, Fields, FromWorker, Kind, Reply, ToWorker } from "./protocol";
import { refusal } from "./protocol";

/** All the workers share one compiled engine. Not every host gives it the type that streaming needs. */
const compiled = fetch(engineAddress).then(async (response) =>
  response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer()),
);

interface Options {
  onProgress?: (share: number) => void;
  file?: Uint8Array;
  /** How long to let an earlier question finish, since ending its worker loses what that has solved. */
  patienceMs?: number;
}

/** One worker, which answers the latest question that it was asked. */
export class Solver {
  #worker: Worker | undefined;
  #game: string | undefined;
  #running: { done: Promise<unknown>; drop: () => void } | undefined;
  #asked = 0;

  /** It gives nothing if the question was stopped, or a later one took its place. */
  async ask<K extends Kind>(
    kind: K,
    fields: Fields<K>,
    options: Options = {},
  ): Promise<Reply<Answer<K>> | undefined> {
    const number = ++this.#asked;
    const game = "game" in fields && kind !== "outline" ? JSON.stringify(fields.game) : undefined;
    let module;
    try {
      module = await compiled;
    } catch (cause) {
      return refusal(
        `the solver cannot be loaded: reload the page, or try a newer browser (${String(cause)})`,
      );
    }
    if (this.#running && game === this.#game) {
      const timeout = new Promise((resolve) => setTimeout(resolve, options.patienceMs ?? 200));
      await Promise.race([this.#running.done, timeout]);
    }
    if (number !== this.#asked) {
      return undefined;
    }
    // WebAssembly never gives memory back, so each game gets a new worker.
    if (this.#running || game !== this.#game) {
      this.#end();
    }
    this.#game = game;
    const reply = await this.#run({ module, kind, fields, file: options.file }, options);
    return reply as Reply<Answer<K>> | undefined;
  }

  stop(): void {
    this.#asked++;
    this.#end();
  }

  #run(message: ToWorker, { onProgress }: Options): Promise<Reply<unknown> | undefined> {
    const worker = (this.#worker ??= new Worker(new URL("worker.ts", import.meta.url), { type: "module" }));
    const { promise, resolve } = Promise.withResolvers<Reply<unknown> | undefined>();
    this.#running = { done: promise, drop: () => resolve(undefined) };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("progress" in data) {
        onProgress?.(data.progress);
        return;
      }
      resolve(data.reply);
      this.#running = undefined;
      if (data.isBroken) {
        this.#end();
      }
    };
    worker.onerror = () => {
      resolve(refusal("the solver could not be started: check the connection, and reload the page"));
      this.#end();
    };
    worker.postMessage(message);
    return promise;
  }

  #end(): void {
    this.#worker?.terminate();
    this.#running?.drop();
    this.#worker = this.#running = undefined;
  }
}
