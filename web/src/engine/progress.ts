import type { FromWorker } from "./protocol";

/** The engine calls this, in its worker, with the share of a question that is done. */
export function reportProgress(progress: number): void {
  postMessage({ progress } satisfies FromWorker);
}
