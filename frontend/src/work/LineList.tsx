import "./lines.css";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

export const ROW_HEIGHT = 66;
const SPARE_ROWS = 3;

interface Props<Item> {
  label: string;
  items: Item[];
  /** This one is scrolled to, and is never taken off the page: it may hold the focus. */
  chosen: number;
  /** A row, which must have a key and take its place from `top`. */
  row(item: Item, index: number, top: number): ReactNode;
}

/** Rows of one height, of which only those in sight exist, so that 800 cost what 12 do. */
export function LineList<Item>({ label, items, chosen, row }: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const pressed = useRef(-1);
  useLayoutEffect(() => {
    const list = scroller.current;
    // A row that is chosen by a press stays under the pointer, or the next press would meet its neighbour.
    const byPress = chosen === pressed.current;
    pressed.current = -1;
    if (!list || chosen < 0 || byPress) return;
    // The rows on either side stay in sight.
    const [least, most] = [(chosen + 2) * ROW_HEIGHT - list.clientHeight, (chosen - 1) * ROW_HEIGHT];
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), Math.max(most, least - ROW_HEIGHT));
    setFirst(Math.floor(list.scrollTop / ROW_HEIGHT));
  }, [chosen]);
  const last = first + Math.ceil(window.innerHeight / ROW_HEIGHT);
  const shown = (index: number) => index === chosen || (index >= first - SPARE_ROWS && index <= last);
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
