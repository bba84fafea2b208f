// Runs the engine away from the page's own thread, a question at a time.

import { Engine, initSync } from "../../generated/engine";
import { type FromWorker, type Refusal, refusal, type ToWorker } from "./protocol";

let engine: Engine | undefined;

function answer({ module, kind, fields, file }: ToWorker): FromWorker {
  const question = JSON.stringify({ ask: kind, ...fields });
  try {
    initSync({ module });
    engine ??= new Engine();
    if (kind === "cells") {
      return { reply: { answer: engine.cells(question) } };
    }
    return { reply: { answer: JSON.parse(engine.answer(question, file ?? new Uint8Array())) } };
  } catch (thrown) {
    if (typeof thrown === "string") {
      return { reply: { refusal: JSON.parse(thrown) as Refusal } };
    }
    const cause = `the solver stopped, perhaps because the browser gave it no more memory (${String(thrown)})`;
    return { reply: refusal(cause), isBroken: true };
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  const message = answer(data);
  const cells = "reply" in message && message.reply.answer;
  postMessage(message, { transfer: cells instanceof Float64Array ? [cells.buffer] : [] });
};
