// Lays out an automaton from the Graphviz text that `pregame period --dot` prints.

import { type EdgeLabel, graphlib, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import { type ClusterStatementASTNode, parse } from "@ts-graphviz/ast";

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  legend: string;
  states: (Point & { radius: number; label: string; accepts: boolean })[];
  edges: (Point & { path: string; lines: string[]; words: string })[];
}

const RADIUS = 16;
const [CHARACTER_WIDTH, LINE_HEIGHT] = [8, 14];

export function layOut(dot: string): Drawing {
  const statements = parse(dot).children.flatMap((it) => (it.type === "Graph" ? it.children : []));
  const graph = new graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", nodesep: 24, edgesep: 12, ranksep: 28, marginx: 16, marginy: 16 });
  const states = statements
    .filter((it) => it.type === "Node")
    .map(({ id: { value: id }, children }) => {
      const [shape, label = ""] = [attribute(children, "shape"), attribute(children, "label")];
      const radius = shape === "point" ? 3 : RADIUS;
      graph.setNode(id, { width: 2 * radius, height: 2 * radius });
      return { id, radius, label, accepts: shape === "doublecircle" };
    });
  const edges = statements
    .filter((it) => it.type === "Edge")
    .map(({ targets, children }) => {
      const [from = "", to = ""] = targets.map((target) =>
        target.type === "NodeRef" ? target.id.value : "",
      );
      const lines = attribute(children, "label")?.split(/\\n|\n/) ?? [];
      const width = CHARACTER_WIDTH * Math.max(0, ...lines.map((line) => line.length));
      graph.setEdge(from, to, { width, height: LINE_HEIGHT * lines.length, labelpos: "c" });
      return { from, to, lines };
    });
  layout(graph);

  const centre = (id: string): Point => ({ x: graph.node(id).x ?? 0, y: graph.node(id).y ?? 0 });
  const name = (id: string) => `${id} (${states.find((state) => state.id === id)?.label ?? ""})`;
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    legend: `It reads ${attribute(statements, "label") ?? ""}`,
    states: states.map((state) => ({ ...state, ...centre(state.id) })),
    edges: edges.map(({ from, to, lines }) => {
      const { points = [], x = 0, y = 0 } = graph.edge(from, to);
      const words = `From ${name(from)} by ${lines.join(" or ")} to ${name(to)}.`;
      if (from === to) {
        return { lines, words, ...loop(centre(from), lines.length) };
      }
      const inner = points.slice(1, -1);
      const start = onRim(centre(from), inner[0] ?? centre(to), from === "start" ? 0 : RADIUS);
      return {
        lines,
        words,
        x,
        y,
        path: curve([start, ...inner, onRim(centre(to), inner.at(-1) ?? start, RADIUS)]),
      };
    }),
  };
}

function attribute(statements: ClusterStatementASTNode[], key: string): string | undefined {
  return statements.filter((it) => it.type === "Attribute").find((it) => it.key.value === key)?.value.value;
}

/** The layout leaves room for a loop below its state. */
function loop({ x, y }: Point, lines: number): Point & { path: string } {
  const path = `M${x - 8} ${y + RADIUS - 2} c-14 26 30 26 16 0`;
  return { path, x, y: y + RADIUS + 20 + (LINE_HEIGHT * lines) / 2 };
}

function onRim(centre: Point, towards: Point, radius: number): Point {
  const angle = Math.atan2(towards.y - centre.y, towards.x - centre.x);
  return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
}

/** From the first point to the last, rounding the corners between. */
function curve(points: Point[]): string {
  const steps = points.map((point, index) => {
    const next = points[index + 1];
    return index === 0 || !next
      ? `${index === 0 ? "M" : "L"}${point.x} ${point.y}`
      : `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return steps.join(" ");
}
