import "./lines.css";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

export const ROW_HEIGHT = 66;
const OVERSCAN_ROWS = 3;

interface Props<Item> {
  label: string;
  items: Item[];
  /** The index of the selected row. It is scrolled into view, and always rendered since it may hold the focus. */
  selected: number;
  /** Render a row, which must have a key and be positioned at `top`. */
  row(item: Item, index: number, top: number): ReactNode;
}

/** A virtualised list of fixed-height rows: only the visible ones are rendered. */
export function LineList<Item>({ label, items, selected, row }: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const pressed = useRef(-1);
  useLayoutEffect(() => {
    const list = scroller.current;
    // Don't scroll to a row that was selected by a press, or the next press would hit its neighbour.
    const byPress = selected === pressed.current;
    pressed.current = -1;
    if (!list || selected < 0 || byPress) return;
    // Keep the rows on either side visible.
    const [minScroll, maxScroll] = [
      (selected + 2) * ROW_HEIGHT - list.clientHeight,
      (selected - 1) * ROW_HEIGHT,
    ];
    list.scrollTop = Math.min(
      Math.max(list.scrollTop, minScroll),
      Math.max(maxScroll, minScroll - ROW_HEIGHT),
    );
    setFirst(Math.floor(list.scrollTop / ROW_HEIGHT));
  }, [selected]);
  const last = first + Math.ceil(window.innerHeight / ROW_HEIGHT);
  const shown = (index: number) => index === selected || (index >= first - OVERSCAN_ROWS && index <= last);
  return (
    <div
      ref={scroller}
      className="line-list"
      onScroll={(event) => setFirst(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <ol
        aria-label={label}
        style={{ height: items.length * ROW_HEIGHT }}
        onPointerDown={({ clientY, currentTarget }) => {
          pressed.current = Math.floor((clientY - currentTarget.getBoundingClientRect().top) / ROW_HEIGHT);
        }}
        onPointerCancel={() => {
          pressed.current = -1;
        }}
      >
        {items.flatMap((item, index) => (shown(index) ? [row(item, index, index * ROW_HEIGHT)] : []))}
      </ol>
    </div>
  );
}
