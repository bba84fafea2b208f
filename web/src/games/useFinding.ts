import { type Asked, useAnswer, useSettled } from "../engine/hooks";
import type { Answer, Fields } from "../engine/protocol";

type Kind = "pattern" | "formula" | "claim";

/** About a fifth of a second. */
const GLANCE_WORK = "2e8";

export interface Sought<K extends Kind> extends Asked<K> {
  /** The answer; or until there is one, what a glance has found. */
  found: Answer<K> | undefined;
}

/**
 * Where there is no proof, a search runs to its limit, which takes many seconds. So if it does not end
 * at once, a second one with little work runs beside it, and usually sees the same.
 */
export function useFinding<K extends Kind>(kind: K, fields: Fields<K> | undefined): Sought<K> {
  const asked = useAnswer(kind, fields);
  const waiting = asked.state === "done" ? undefined : fields;
  const isSlow = JSON.stringify(useSettled(waiting)) === JSON.stringify(waiting);
  const isLong = waiting && isSlow && Number(waiting.game.maxWork) > Number(GLANCE_WORK);
  const glance = useAnswer(
    kind,
    isLong ? { ...waiting, game: { ...waiting.game, maxWork: GLANCE_WORK } } : undefined,
  ).answer;
  return { ...asked, found: asked.answer ?? (glance?.status === "unknown" ? undefined : glance) };
}
