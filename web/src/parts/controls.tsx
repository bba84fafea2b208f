import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

export function Card(props: { title: string; class?: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class={`card ${props.class ?? ""}`} aria-labelledby={id}>
      <h2 id={id}>{props.title}</h2>
      {props.children}
    </section>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  example?: string;
  isShort?: boolean;
}

/** A line of code or numbers, which a phone must not correct. */
export function Field({ label, value, onInput, example, isShort }: FieldProps) {
  return (
    <label class={isShort ? "field short" : "field"}>
      <span>{label}</span>
      <input
        value={value}
        placeholder={example}
        onInput={(event) => onInput(event.currentTarget.value)}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
      />
    </label>
  );
}

export function Check(props: { label: string; isOn: boolean; onToggle: (isOn: boolean) => void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onToggle(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  /** The text of each value. */
  choices: Record<string, string>;
  chosen: string;
  onChoose: (value: string) => void;
}

export function Select({ label, choices, chosen, onChoose }: ChoiceProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={chosen} onChange={(event) => onChoose(event.currentTarget.value)}>
        {Object.entries(choices).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Tabs({ label, choices, chosen, onChoose }: ChoiceProps) {
  return (
    <div class="tabs" role="group" aria-label={label}>
      {Object.entries(choices).map(([value, text]) => (
        <button key={value} aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Copy({ label, text }: { label: string; text: () => string }) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      setOutcome("Not allowed: copy it by hand");
    }
  };
  return (
    <button onClick={() => void copy()} aria-live="polite">
      {outcome ?? label}
    </button>
  );
}

export function Download({ label, file, text }: { label: string; file: string; text: string }) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return <button onClick={save}>{label}</button>;
}
