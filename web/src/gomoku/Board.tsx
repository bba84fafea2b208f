import { useState } from "preact/hooks";

import type { Colour, BoardState } from "../engine/protocol";

/** What a search says of an empty point. */
export interface Sign {
  text: string;
  words: string;
  /** The stone that a line would put there. */
  colour?: Colour;
}

interface Props {
  position: BoardState;
  signs: Map<string, Sign>;
  onPoint: (point: string) => void;
}

const STEPS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const letter = (column: number) => String.fromCharCode(97 + column);

/** One stop of the Tab key, within which the arrow keys move. */
export function Board({ position, signs, onPoint }: Props) {
  const [size, played] = [Number(position.size), Number(position.played)];
  const lines = Array.from({ length: size }, (_, index) => index);
  const within = (index: number) => Math.max(0, Math.min(size - 1, index));
  const [visited, setVisited] = useState<[number, number]>([size >> 1, size >> 1]);
  const numbers = new Map(position.moves.slice(0, played).map(({ point }, index) => [point, index + 1]));

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const step = STEPS[event.key];
    if (step) {
      event.preventDefault();
      const name = `${letter(within(visited[0] + step[0]))}${within(visited[1] + step[1]) + 1}`;
      event.currentTarget.querySelector<HTMLElement>(`[data-point="${name}"]`)?.focus();
    }
  };

  const point = (column: number, row: number) => {
    const name = `${letter(column)}${row + 1}`;
    const stone = (["black", "white"] as const).find((colour) => position[colour].includes(name));
    const foul = position.fouls?.[name];
    const [number, sign] = stone ? [numbers.get(name), undefined] : [undefined, signs.get(name)];
    const words = [
      name,
      stone,
      number && `move ${number}`,
      foul && `forbidden to Black: ${foul}`,
      sign?.words,
    ];
    const look = stone ?? (sign ? `sign ${sign.colour ?? ""}` : foul && "foul");
    return (
      <button
        key={name}
        data-point={name}
        aria-label={words.filter(Boolean).join(", ")}
        title={words.filter(Boolean).join(", ")}
        tabindex={column === within(visited[0]) && row === within(visited[1]) ? 0 : -1}
        onFocus={() => setVisited([column, row])}
        onClick={() => onPoint(name)}
      >
        {look && (
          <span class={`${look} ${number === played ? "last" : ""}`}>
            {number ?? sign?.text ?? (foul && "×")}
          </span>
        )}
      </button>
    );
  };

  return (
    <div
      class="board"
      role="group"
      aria-label="Points. Arrow keys move, and Enter plays."
      style={{ "--size": size }}
      onKeyDown={onKeyDown}
    >
      {lines.toReversed().flatMap((row) => [
        <i key={row} aria-hidden="true">
          {row + 1}
        </i>,
        ...lines.map((column) => point(column, row)),
      ])}
      <i />
      {lines.map((column) => (
        <i key={letter(column)} aria-hidden="true">
          {letter(column)}
        </i>
      ))}
    </div>
  );
}
