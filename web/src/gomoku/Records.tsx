import { useState } from "preact/hooks";

import { useSolver } from "../engine/hooks";
import { type Opened, refusal, type Reply } from "../engine/protocol";
import { Card, Check } from "../parts/controls";
import { Refused } from "../parts/Progress";

/** As for the command. */
const [LARGEST_MIB, MOST_NOTES] = [128, 20];

interface Props {
  /** These stand where a record does not give its own. */
  size: string;
  rule: string;
  onOpen: (sgf: string, notes: string[]) => void;
}

/** Only the chosen game goes into the address, since a file may hold thousands. */
export function Records({ size, rule, onOpen }: Props) {
  const reader = useSolver();
  const [text, setText] = useState("");
  const [gamePerLine, setGamePerLine] = useState(false);
  const [opened, setOpened] = useState<{ file: File; game: number; reply?: Reply<Opened> | undefined }>();

  const read = async (file: File, game: number, gamePerLine: boolean): Promise<Reply<Opened> | undefined> => {
    if (file.size > LARGEST_MIB * 2 ** 20) {
      return refusal(`${file.name} is larger than the limit of ${LARGEST_MIB} MiB: split it`);
    }
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      return await reader.ask("open", { name: file.name, game, gamePerLine, size, rule }, { file: bytes });
    } catch (cause) {
      return refusal(`${file.name} cannot be read: ${String(cause)}`);
    }
  };
  const open = async (file: File | undefined, game = 1, eachLine = gamePerLine) => {
    if (file) {
      const reply = await read(file, game, eachLine);
      if (reply) {
        setOpened({ file, game, reply });
      }
      if (reply?.answer?.sgf) {
        onOpen(reply.answer.sgf, reply.answer.notes.slice(0, MOST_NOTES));
      }
    }
  };

  const { games = "0", error } = opened?.reply?.answer ?? {};
  const fault = error ? refusal(error).refusal : opened?.reply?.refusal;
  return (
    <Card title="Open a record">
      <label class="field">
        <span>Paste a move list, SGF, psq, PlayOK, RIF, a diagram or JSON</span>
        <textarea
          rows={3}
          placeholder="h8 h7 g6 g8 i5 f7"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <button class="primary" onClick={() => void open(new File([text], "the pasted text"))}>
          Read it
        </button>
        <label class="file">
          Open a file
          <input
            type="file"
            onChange={({ currentTarget }) => {
              void open(currentTarget.files?.[0]);
              // Otherwise the same file could not be opened twice.
              currentTarget.value = "";
            }}
          />
        </label>
      </div>
      <Check
        label="Each line is a game (--game-per-line)"
        isOn={gamePerLine}
        onToggle={(isOn) => {
          setGamePerLine(isOn);
          void open(opened?.file, 1, isOn);
        }}
      />
      {opened && Number(games) > 1 && (
        <label class="field short">
          <span>Game, of {games}</span>
          <input
            type="number"
            min={1}
            max={games}
            value={opened.game}
            onChange={({ currentTarget }) =>
              currentTarget.value &&
              currentTarget.reportValidity() &&
              void open(opened.file, currentTarget.valueAsNumber)
            }
          />
        </label>
      )}
      {fault && <Refused refusal={fault} />}
    </Card>
  );
}
