import "./lines.css";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

const OVERSCAN_ROWS = 3;

interface Props<Item> {
  label: string;
  items: Item[];
  /** The index of the selected row. It is scrolled into view, and always rendered since it may hold the focus. */
  selected: number;
  /** In pixels. Rows get it as the CSS variable `--row-height`. */
  rowHeight?: number;
  /** Render a row, which must have a key and be positioned at `top`. */
  row(item: Item, index: number, top: number): ReactNode;
}

/** A virtualised list of fixed-height rows: only the visible ones are rendered. */
export function LineList<Item>({ label, items, selected, rowHeight = 66, row }: Props<Item>) {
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
      (selected + 2) * rowHeight - list.clientHeight,
      (selected - 1) * rowHeight,
    ];
    list.scrollTop = Math.min(
      Math.max(list.scrollTop, minScroll),
      Math.max(maxScroll, minScroll - rowHeight),
    );
    setFirst(Math.floor(list.scrollTop / rowHeight));
  }, [selected, rowHeight]);
  const last = first + Math.ceil(window.innerHeight / rowHeight);
  const shown = (index: number) => index === selected || (index >= first - OVERSCAN_ROWS && index <= last);
  const style = { height: items.length * rowHeight, "--row-height": `${rowHeight}px` };
  return (
    <div
      ref={scroller}
      className="line-list"
      onScroll={(event) => setFirst(Math.floor(event.currentTarget.scrollTop / rowHeight))}
    >
      <ol
        aria-label={label}
        style={style}
        onPointerDown={({ clientY, currentTarget }) => {
          pressed.current = Math.floor((clientY - currentTarget.getBoundingClientRect().top) / rowHeight);
        }}
        onPointerCancel={() => {
          pressed.current = -1;
        }}
      >
        {items.flatMap((item, index) => (shown(index) ? [row(item, index, index * rowHeight)] : []))}
      </ol>
    </div>
  );
}
