// A claim to check, and a position to ask about.

import { change, useAddress } from "../address";
import { type Asked, useSettled } from "../engine/hooks";
import { Card, Field, Select } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { Words } from "./Answer";
import { type Game, remedies } from "./game";
import type { Mark } from "./picture/paint";
import { Picture } from "./picture/Picture";
import { useFinding } from "./useFinding";

export function Claim({ game }: { game: Game }) {
  const address = useAddress();
  const of = address.of === "value" && game.hasValues ? "value" : "lose";
  const text = useSettled(address.claim, 400);
  const claim = of === "value" ? { value: text } : { lose: text };
  const asked = useFinding("claim", text.trim() ? { game: game.general, claim } : undefined);
  const { counterexample, parameters = {} } = asked.found ?? {};
  const show = (at: string) => {
    const values = Object.entries(parameters).map(([name, value]) => [`set.${name}`, value] as const);
    change({ at, tab: "picture", ...Object.fromEntries(values) });
  };
  return (
    <Card title="Check a claim">
      <Select
        label="The player to move"
        choices={{
          lose: "loses just where",
          ...(game.hasValues && { value: "has the Grundy value" }),
        }}
        chosen={of}
        onChoose={(chosen) => change({ of: chosen })}
      />
      <Field
        label="Formula"
        example={`${game.coordinates[0] ?? "n"} % 4${of === "lose" ? " == 0" : ""}`}
        value={address.claim}
        onInput={(claim) => change({ claim })}
      />
      <div class={text === address.claim ? "stack" : "stack stale"} aria-live="polite">
        {asked.found && <Words finding={asked.found} />}
        {counterexample && (
          <button onClick={() => show(counterexample.join(", "))}>Show that position</button>
        )}
      </div>
      <Progress of={asked} doing={asked.found ? "Trying it further" : "Checking"} remedies={remedies()} />
    </Card>
  );
}

interface Props {
  game: Game;
  sum: Asked<"sum">;
}

/** A sum of two positions, as a field's example. */
export function exampleSum({ coordinates }: Game): string {
  const position = (numbers: number[]) => numbers.slice(0, coordinates.length).join(", ");
  const [first, second] = [position([7, 5, 1, 4, 2, 6, 0, 3]), position([3, 4, 5, 6, 7, 8, 9, 10])];
  return coordinates.length === 1 ? `${first} + ${second}` : `(${first}) + (${second})`;
}

export function PositionQuestion({ game, sum }: Props) {
  const { at } = useAddress();
  return (
    <Card title="Ask about a position">
      <Field
        label={`Position (${game.coordinates.join(", ")}), or several joined by +`}
        example={exampleSum(game)}
        value={at}
        onInput={(text) => change({ at: text })}
      />
      <p class="reply" aria-live="polite">
        {sum.answer?.words.replaceAll("->", "→")}
      </p>
      <Progress of={sum} doing="Solving" remedies={remedies()} />
    </Card>
  );
}

export function PositionPicture({ game, sum }: Props) {
  const { positions = [], winning_moves = [] } = sum.answer ?? {};
  const moves = winning_moves.flatMap(({ index, to }) =>
    to.map((position): Mark => ({ kind: "winning", position, from: positions[Number(index)] })),
  );
  // A position that is being typed, or is refused, must not throw the picture into another slice.
  const isOfThisGame =
    sum.state !== "idle" && JSON.stringify(sum.last?.fields.game) === JSON.stringify(game.fixed);
  const known = isOfThisGame ? sum.last?.answer.positions[0] : undefined;
  return (
    <Picture
      game={game}
      focus={known}
      marks={[...moves, ...positions.map((position): Mark => ({ kind: "asked", position }))]}
      onPick={(position) => change({ at: position.join(", ") })}
      help="The player to move loses from a 0. Click any other cell to mark its winning moves."
    />
  );
}
