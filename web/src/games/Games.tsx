import { change, useAddress } from "../address";
import { useAnswer, useSettled } from "../engine/hooks";
import { Card, Tabs } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { Answer } from "./Answer";
import { Automaton } from "./Automaton";
import { Code } from "./Code";
import { fixedSetup, type Game, generalSetup } from "./game";
import { Play } from "./Play";
import { Claim, PositionPicture, PositionQuestion } from "./questions";
import { Rules } from "./Rules";
import { useFinding } from "./useFinding";

export function Games() {
  const address = useAddress();
  const typed = generalSetup(address);
  // One snapshot, so that no position is asked of the game before its own.
  const { general, at } = useSettled({ general: typed, at: address.at }, 200);
  const fixed = fixedSetup(general);
  const outline = useAnswer("outline", { game: fixed });
  const shape = outline.answer?.game;
  const pattern = useFinding("pattern", shape ? { game: fixed } : undefined);
  const formula = useFinding("formula", shape ? { game: general } : undefined);
  const sum = useAnswer("sum", shape && at.trim() ? { game: fixed, sum: at } : undefined);

  // While new rules are read the old views stay in place, so that nothing jumps or loses its focus.
  const shown = outline.state === "working" ? outline.last?.answer.game : shape;
  const game: Game | undefined = shown
    ? {
        fixed: outline.last?.fields.game ?? fixed,
        general,
        coordinates: shown.coordinates,
        hasValues: shown.has_values,
        allowsDraws: shown.allows_draws,
        givesOutcomes: general.outcomes || !shown.has_values,
        pattern: pattern.answer,
        formula: formula.answer,
      }
    : undefined;
  const isStale = JSON.stringify(typed) !== JSON.stringify(general) || outline.state === "working";
  const refusal = outline.refusal ?? outline.answer?.refusal ?? undefined;
  const free = outline.last?.answer.parameters.filter(
    ({ name, width }) => width === null && name in general.ranges,
  );

  const tabs = {
    picture: "Picture",
    ...(game?.pattern?.dot && { automaton: "Automaton" }),
    play: "Play",
    code: "Code",
  };
  const tab = Object.hasOwn(tabs, address.tab) ? address.tab : "picture";
  return (
    <main class="games">
      <Rules outline={outline.last?.answer} refusal={refusal} fault={refusal ?? pattern.refusal} />
      <Card title="Answer" class={isStale ? "answer stale" : "answer"}>
        {refusal && <p class="quiet">There is no answer until the rules can be read.</p>}
        {!game && !refusal && <Progress of={outline} doing="Loading the solver" />}
        {game && (
          <Answer
            pattern={pattern}
            formula={formula}
            isPartial={!!general.condition.trim()}
            fixedAs={free?.map(({ name }) => `${name} = ${fixed.values[name] ?? ""}`) ?? []}
          />
        )}
      </Card>
      {game && (
        <div class={isStale ? "questions stale" : "questions"}>
          <Claim game={game} />
          <PositionQuestion game={game} sum={sum} />
        </div>
      )}
      {game && (
        <section class={isStale ? "card views stale" : "card views"} aria-label="Views of the game">
          <Tabs label="Show" choices={tabs} chosen={tab} onChoose={(chosen) => change({ tab: chosen })} />
          {tab === "picture" && <PositionPicture game={game} sum={sum} />}
          {tab === "automaton" && <Automaton dot={game.pattern?.dot ?? ""} />}
          {tab === "play" && <Play game={game} />}
          {tab === "code" && <Code game={game} />}
        </section>
      )}
    </main>
  );
}
