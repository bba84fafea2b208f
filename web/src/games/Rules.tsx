import { useState } from "preact/hooks";

import { type Address, address, change, openGame, useAddress } from "../address";
import type { Outline, Refusal } from "../engine/protocol";
import { Card, Check, Field, Select } from "../parts/controls";
import { Refused } from "../parts/Progress";
import { Editor } from "./Editor";
import { GALLERY } from "./gallery";
import { Reference } from "./Reference";

function titleOf(rules: string): string | undefined {
  return Object.keys(GALLERY).find((title) => GALLERY[title]?.rules === rules);
}

/** The gallery's own questions would make no sense of the game that is typed over it. */
function onType(rules: string): void {
  const example = GALLERY[titleOf(address().rules) ?? ""] ?? {};
  const untouched = (["at", "pieces", "claim"] as const).filter(
    (it) => example[it] === address()[it] && !(it === "pieces" && address().first),
  );
  change({ rules, ...Object.fromEntries(untouched.map((it) => [it, ""])) });
}

const flag = (isOn: boolean) => (isOn ? "1" : "");

interface Props {
  outline: Outline | undefined;
  /** Why the rules cannot be read. */
  refusal: Refusal | undefined;
  /** That, or what went wrong in running them. */
  fault: Refusal | undefined;
}

export function Rules({ outline, refusal, fault }: Props) {
  const address = useAddress();
  const titles = Object.keys(GALLERY);
  const title = titleOf(address.rules);
  const [startsOpen] = useState(!!(address.misere || address.if || address.trust));
  // Looking through the gallery must not bury the user's own game under pages of history.
  const isUntouched = Object.entries(GALLERY[title ?? ""] ?? { rules: undefined }).every(
    ([name, value]) => address[name as keyof Address] === value,
  );
  return (
    <Card title="Rules" class="rules">
      <Select
        label="Gallery"
        choices={{
          ...(title ? {} : { "": "Your own game" }),
          ...Object.fromEntries(titles.map((it) => [it, it])),
        }}
        chosen={title ?? ""}
        onChoose={(chosen) =>
          openGame(GALLERY[chosen] ?? {}, isUntouched && !address.moves ? undefined : "new page")
        }
      />
      <Editor text={address.rules} onInput={onType} fault={fault} />
      {refusal && <Refused refusal={refusal} />}
      {outline?.game?.splits && !title && (
        <p class="quiet">
          A move here leaves several parts, all of which stay in play. For a choice of moves, write a rule for
          each.
        </p>
      )}
      {outline?.game?.note && <p class="quiet">{outline.game.note}</p>}
      {outline?.parameters.map(({ name, width }) => (
        <Parameter key={name} name={name} width={width} address={address} />
      ))}
      {(outline?.game?.has_values !== false || address.outcomes) && (
        <Check
          label="Ask only who wins, not the Grundy values"
          isOn={!!address.outcomes}
          onToggle={(isOn) => change({ outcomes: flag(isOn) })}
        />
      )}
      <Reference />
      <details open={startsOpen || undefined}>
        <summary>Options and limits</summary>
        <Check
          label="Misère play: who cannot move wins"
          isOn={!!address.misere}
          onToggle={(isOn) => change({ misere: flag(isOn) })}
        />
        <Check
          label="Trust what is observed but not proved"
          isOn={!!address.trust}
          onToggle={(isOn) => change({ trust: flag(isOn) })}
        />
        <Field
          label="A formula need hold only if"
          example="n > 0"
          value={address.if}
          onInput={(text) => change({ if: text })}
        />
        <div class="row">
          <Field label="Steps of work" value={address.work} onInput={(work) => change({ work })} />
          <Field label="Bytes of memory" value={address.memory} onInput={(memory) => change({ memory })} />
        </div>
      </details>
    </Card>
  );
}

function Parameter({ name, width, address }: { name: string; width: string | null; address: Address }) {
  const [value = "", range] = [address[`set.${name}`], address[`free.${name}`]];
  const example = width === null ? "3" : width === "1" ? "{1, 3, 4}" : "{(1, 0), (2, 1)}";
  // The picture and the game in play need one value, even where the formula does not.
  const free = (isOn: boolean) =>
    change({ [`free.${name}`]: isOn ? "1..=12" : undefined, [`set.${name}`]: value || example });
  return (
    <div class="row parameter">
      <Field
        label={name}
        example={example}
        isShort={width === null}
        value={value}
        onInput={(text) => change({ [`set.${name}`]: text })}
      />
      {width === null && <Check label={`Leave ${name} free`} isOn={range !== undefined} onToggle={free} />}
      {width === null && range !== undefined && (
        <Field
          label={`Range of ${name}`}
          isShort
          value={range}
          onInput={(text) => change({ [`free.${name}`]: text })}
        />
      )}
    </div>
  );
}
