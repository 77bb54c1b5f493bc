/** The order in which the keyboard visits lines: the doubtful ones first, then the others. */

import { isUnchecked, type Line } from "./line";

/** Return the line to visit after `from`, or the first one. Returns undefined at the end. */
export function nextLine(lines: Line[], from: Line | undefined): Line | undefined {
  const below = from ? lines.slice(lines.indexOf(from) + 1) : lines;
  if (from && !from.doubtful) return below.find((line) => !line.doubtful || isUnchecked(line));
  const open = (line: Line) => line !== from && isUnchecked(line);
  const doubtful = [...below, ...lines].find((line) => line.doubtful && open(line));
  return doubtful ?? (from ? lines.find(open) : lines[0]);
}

/** Return the line to visit before `from`, or the last one. Returns undefined at the start. */
export function previousLine(lines: Line[], from: Line | undefined): Line | undefined {
  const order = lines.toSorted((a, b) => Number(b.doubtful) - Number(a.doubtful));
  return from ? order[order.indexOf(from) - 1] : order.at(-1);
}

/** Remembers which lines the list has shown, so that no suggestion is submitted unseen. */
export class SeenLines {
  private readonly ids = new Set<number>();

  add(lines: Line[]): void {
    for (const { id } of lines) this.ids.add(id);
  }

  /** Return the lines to show before a submit: the unchecked ones that have not been in view. */
  stillToShow(lines: Line[]): Line[] {
    return lines.filter((line) => isUnchecked(line) && !this.ids.has(line.id));
  }
}
