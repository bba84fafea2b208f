import { useEffect, useState } from "preact/hooks";

import type { Drawing } from "./drawing";

export function Automaton({ dot }: { dot: string }) {
  const [drawing, setDrawing] = useState<Drawing | Error>();
  useEffect(() => {
    // Few visits need the libraries that read and lay out a graph.
    import("./drawing")
      .then(({ layOut }) => setDrawing(layOut(dot)))
      .catch((cause: unknown) => setDrawing(Error(String(cause))));
  }, [dot]);
  if (!drawing || drawing instanceof Error) {
    return <p class="quiet">{drawing ? `It cannot be drawn: ${drawing.message}` : "Drawing…"}</p>;
  }
  const { width, height, states, edges, legend } = drawing;
  return (
    <figure>
      <div class="automaton" tabindex={0} role="group" aria-label="The automaton">
        <svg
          viewBox={`0 0 ${width} ${height}`}
          style={{ minWidth: `${width * 0.62}px`, maxWidth: `${width * 1.2}px` }}
          role="img"
        >
          <title>{`An automaton. ${edges.map((edge) => edge.words).join(" ")}`}</title>
          <marker
            id="head"
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="7"
            markerHeight="7"
            orient="auto"
          >
            <path d="M0 0 8 4 0 8z" class="head" />
          </marker>
          {edges.map(({ path }) => (
            <path key={path} d={path} marker-end="url(#head)" />
          ))}
          {edges.flatMap(({ lines, x, y }) =>
            lines.map((line, row) => (
              <text
                key={`${x} ${y} ${line}`}
                x={x}
                y={y + 14 * (row - (lines.length - 1) / 2)}
                class="digits"
              >
                {line}
              </text>
            )),
          )}
          {states.map(({ x, y, radius, label, accepts }) => (
            <g key={`${x} ${y}`} class={label === "0" ? "lost" : ""}>
              <circle cx={x} cy={y} r={radius} />
              {accepts && <circle cx={x} cy={y} r={radius - 4} />}
              <text x={x} y={y}>
                {label}
              </text>
            </g>
          ))}
        </svg>
      </div>
      <figcaption class="quiet">Start at the dot, and follow the digits of a position. {legend}.</figcaption>
    </figure>
  );
}
