/** A point or a file's name at the start is left as it is. */
export function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z]*( |$))/, (letter) => letter.toUpperCase());
}

/** A limit as it was typed, ten times as large. */
export function tenfold(limit: string): string {
  const [, digits, exponent] = /^\s*(\d+)e(\d+)\s*$/i.exec(limit) ?? [];
  return digits && exponent ? `${digits}e${Number(exponent) + 1}` : `${limit.trim()}0`;
}
