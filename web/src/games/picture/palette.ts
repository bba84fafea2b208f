// The colours of `pregame plot`: black for a loss, and others that colour-blind readers can tell apart.

export type Rgb = [number, number, number];

const LOSS: Rgb = [12, 12, 16];
/** Those of Okabe and Ito, for the values from 1 on. */
const DISTINCT: Rgb[] = [
  [86, 180, 233],
  [230, 159, 0],
  [240, 228, 66],
  [213, 94, 0],
  [0, 114, 178],
  [0, 158, 115],
  [204, 121, 167],
];
/** Viridis from its light end, since small values lie beside the black of the losses. */
const RAMP: Rgb[] = [
  [253, 231, 37],
  [122, 209, 81],
  [34, 168, 132],
  [42, 120, 142],
  [65, 68, 135],
];

export interface Palette {
  /** Of the values in sight that are not 0. */
  least: number;
  most: number;
  isRamp: boolean;
  hasGaps: boolean;
  colour: (value: number) => Rgb;
}

export function paletteFor(values: Float64Array): Palette {
  let [least, most, hasGaps] = [Infinity, 0, false];
  for (const value of values) {
    hasGaps ||= Number.isNaN(value);
    if (value > 0) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
  }
  const isRamp = most > DISTINCT.length;
  const shades = Array.from({ length: 256 }, (_, shade) => blend((shade / 255) * (RAMP.length - 1)));
  const colour = (value: number) =>
    (value > 0 && isRamp
      ? shades[Math.round((255 * (value - least)) / (most - least || 1))]
      : DISTINCT[value - 1]) ?? LOSS;
  return { least, most, isRamp, hasGaps, colour };
}

function blend(place: number): Rgb {
  const [below = LOSS, above = LOSS] = [RAMP[Math.floor(place)], RAMP[Math.ceil(place)]];
  return below.map((channel, index) => channel + ((above[index] ?? 0) - channel) * (place % 1)) as Rgb;
}

export function css(colour: Rgb): string {
  return `rgb(${colour.map(Math.round).join(" ")})`;
}

/** The colour of text on this one. */
export function inkOn([red, green, blue]: Rgb): string {
  return 0.3 * red + 0.59 * green + 0.11 * blue > 110 ? "#000" : "#fff";
}
