import { useEffect, useMemo, useState } from "preact/hooks";

import type { Answer, Fields, Kind, Refusal, Reply } from "./protocol";
import { Solver } from "./Solver";

export interface Asked<K extends Kind> {
  state: "idle" | "working" | "stopped" | "done";
  /** These two are always those of the present question. */
  answer: Answer<K> | undefined;
  refusal: Refusal | undefined;
  /** The latest answer, with the question that it was for. Showing it saves a flicker. */
  last: { fields: Fields<K>; answer: Answer<K> } | undefined;
  progress: number | undefined;
  stop: () => void;
  retry: () => void;
}

/** A worker that lives as long as the component. */
export function useSolver(): Solver {
  const solver = useMemo(() => new Solver(), []);
  useEffect(() => () => solver.stop(), [solver]);
  return solver;
}

/** Keeps one question answered, in a worker of its own. With no `fields` it asks nothing. */
export function useAnswer<K extends Kind>(
  kind: K,
  fields: Fields<K> | undefined,
  patienceMs?: number,
): Asked<K> {
  const solver = useSolver();
  const key = fields && JSON.stringify(fields);
  const [tries, setTries] = useState(0);
  const [news, setNews] = useState<{
    key: string;
    reply?: Reply<Answer<K>>;
    progress?: number;
    isStopped?: true;
  }>();
  const [last, setLast] = useState<Asked<K>["last"]>();

  useEffect(() => {
    if (key === undefined) {
      solver.stop();
      return;
    }
    const fields = JSON.parse(key) as Fields<K>;
    let isCurrent = true;
    setNews({ key });
    const onProgress = (progress: number) => isCurrent && setNews({ key, progress });
    void solver.ask(kind, fields, { onProgress, patienceMs }).then((reply) => {
      if (reply?.answer) {
        setLast({ fields, answer: reply.answer });
      }
      if (isCurrent) {
        setNews(reply ? { key, reply } : { key, isStopped: true });
      }
    });
    return () => void (isCurrent = false);
  }, [solver, kind, key, tries, patienceMs]);

  const { reply, progress, isStopped } = (news?.key === key ? news : undefined) ?? {};
  return {
    state: key === undefined ? "idle" : reply ? "done" : isStopped ? "stopped" : "working",
    answer: reply?.answer,
    refusal: reply?.refusal,
    last,
    progress,
    stop: () => solver.stop(),
    retry: () => setTries(tries + 1),
  };
}

/** `value`, once the user has stopped changing it for a moment. */
export function useSettled<T>(value: T, ms = 250): T {
  const key = JSON.stringify([value]);
  const [settled, setSettled] = useState(key);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(key), ms);
    return () => clearTimeout(timer);
  }, [key, ms]);
  return useMemo(() => (JSON.parse(settled) as [T])[0], [settled]);
}
