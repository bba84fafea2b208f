import { type Address, change, openGame, useAddress } from "../address";
import type { Outline, Refusal } from "../engine/protocol";
import { Card, Check, Field, Select } from "../parts/controls";
import { Refused } from "../parts/Progress";
import { Editor } from "./Editor";
import { GALLERY } from "./gallery";
import { Reference } from "./Reference";

/** A game in play was played under the old rules, so it goes back to its start. */
function changeRules(fields: Partial<Address>): void {
  change({ ...fields, first: "", moves: "" });
}

const onType = (rules: string) => changeRules({ rules });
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
  const title = titles.find((it) => GALLERY[it]?.rules === address.rules);
  return (
    <Card title="Rules" class="rules">
      <Select
        label="Gallery"
        choices={{
          ...(title ? {} : { "": "Your own game" }),
          ...Object.fromEntries(titles.map((it) => [it, it])),
        }}
        chosen={title ?? ""}
        onChoose={(chosen) => openGame(GALLERY[chosen] ?? {})}
      />
      <Editor text={address.rules} onInput={onType} fault={fault} />
      {refusal && <Refused refusal={refusal} />}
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
      <details open={!!(address.misere || address.if || address.trust) || undefined}>
        <summary>Options and limits</summary>
        <Check
          label="Misère play: who cannot move wins"
          isOn={!!address.misere}
          onToggle={(isOn) => changeRules({ misere: flag(isOn) })}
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
        onInput={(text) => changeRules({ [`set.${name}`]: text })}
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
