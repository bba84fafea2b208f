import { useLayoutEffect, useRef } from "preact/hooks";

import { change, useAddress } from "../address";
import { useAnswer, useSettled } from "../engine/hooks";
import type { Form } from "../engine/protocol";
import { Copy, Download, Field, Select } from "../parts/controls";
import { Progress } from "../parts/Progress";
import { type Game, remedies } from "./game";

/** A browser takes seconds to lay out a table of megabytes. */
const MOST_SHOWN = 20_000;

export function Code({ game }: { game: Game }) {
  const address = useAddress();
  const forms = {
    formula: "The formula that was found",
    ...(address.claim.trim() && { claim: "My claim, once it is checked" }),
    pattern: "A table of the proved pattern",
    size: "A table up to a size",
  };
  const best =
    game.formula?.status === "proved" && !game.allowsDraws
      ? "formula"
      : game.pattern?.status === "proved"
        ? "pattern"
        : "size";
  const chosen = Object.hasOwn(forms, address.form) ? address.form : best;
  const usualSize = game.coordinates.map(() => Math.round(10_000 ** (1 / game.coordinates.length))).join("x");
  const { size, claim, name } = useSettled({
    size: address.size || usualSize,
    claim: address.claim,
    name: address.name,
  });

  const [form, setup]: [Form, Game["fixed"]] =
    chosen === "formula"
      ? [chosen, game.general]
      : chosen === "claim"
        ? [{ claim }, { ...game.general, outcomes: address.of !== "value" }]
        : [chosen === "pattern" ? chosen : { size }, game.fixed];
  const asked = useAnswer("code", { game: setup, code: { form, language: address.lang, name } });
  const code = asked.answer;
  const bytes = (count: number) => `${count.toLocaleString("en")} byte${count === 1 ? "" : "s"}`;
  return (
    <>
      <div class="row">
        <Select
          label="Language"
          choices={{ rust: "Rust", cpp: "C++", python: "Python" }}
          chosen={address.lang}
          onChoose={(lang) => change({ lang })}
        />
        <Select label="Write" choices={forms} chosen={chosen} onChoose={(form) => change({ form })} />
        {chosen === "size" && (
          <Field
            label="Size"
            isShort
            example={usualSize}
            value={address.size}
            onInput={(size) => change({ size })}
          />
        )}
        <Field label="Function" isShort value={address.name} onInput={(name) => change({ name })} />
      </div>
      <Progress of={asked} doing="Writing the code" remedies={remedies()} />
      {code && (
        <>
          {code.note && <p class="status">Take care: {code.note}.</p>}
          <Listing
            title="Code"
            note={`${bytes(new Blob([code.source]).size)} of source, ${code.data_bytes === "0" ? "and no table" : `with a table of ${bytes(Number(code.data_bytes))}`}`}
            text={code.source}
            file={code.file}
          />
          <Listing title="Command" note="writes the same code" text={code.command} />
          <Listing
            title="build.rs"
            note="writes it at each build, given pregame-generator under [build-dependencies]"
            text={code.build_script}
            file="build.rs"
          />
        </>
      )}
    </>
  );
}

function Listing({ title, note, text, file }: { title: string; note: string; text: string; file?: string }) {
  // The function is what a reader came for, and it stands below a long comment.
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const lines = text.slice(0, MOST_SHOWN).split("\n");
    const firstOfCode = lines.findIndex((line) => !/^(\/\/|#|$)/.test(line));
    box.current?.scrollTo(0, ((firstOfCode - 3) * box.current.scrollHeight) / lines.length);
  }, [text]);
  return (
    <div class="listing" role="group" aria-label={title}>
      <div class="row">
        <h3>{title}</h3>
        <span class="quiet">{note}</span>
        <Copy label="Copy" text={() => text} />
        {file && <Download label="Download" file={file} text={text} />}
      </div>
      <pre tabindex={0} ref={box}>
        {text.slice(0, MOST_SHOWN)}
      </pre>
      {text.length > MOST_SHOWN && (
        <p class="quiet">Only the start is shown. Copy and Download give all of it.</p>
      )}
    </div>
  );
}
