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

/** Remembers which lines the list has shown, so that none that the keyboard passed over is submitted unseen. */
export class SeenLines {
  private readonly ids = new Set<number>();
  private passedOver = false;

  add(lines: Line[]): void {
    for (const { id } of lines) this.ids.add(id);
  }

  /** Note a step forward, which may pass over unchecked lines. */
  step(lines: Line[], from: Line | undefined, to: Line): void {
    const between = lines.slice(from ? lines.indexOf(from) + 1 : 0, lines.indexOf(to));
    this.passedOver ||= between.some(isUnchecked);
  }

  /** Return the lines to show before a submit: once any was passed over, all unchecked ones not yet in view. */
  stillToShow(lines: Line[]): Line[] {
    return this.passedOver ? lines.filter((line) => isUnchecked(line) && !this.ids.has(line.id)) : [];
  }
}
