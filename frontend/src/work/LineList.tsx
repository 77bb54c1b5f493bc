import "./lines.css";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

const OVERSCAN_ROWS = 3;
/** A row is in view if no more than this is cut off, in pixels. */
const ROW_PADDING = 4;

interface Props<Item> {
  label: string;
  items: Item[];
  /** The index of the selected row. It is scrolled into view, and always rendered since it may hold the focus. */
  selected: number;
  /** In pixels. Rows get it as the CSS variable `--row-height`. */
  rowHeight?: number;
  /** The pixels by which an item's row is taller. */
  extraHeight?(item: Item): number;
  /** Each new object scrolls its row to the top. */
  scrollRequest?: { index: number } | undefined;
  /** Called with the items whose rows are in view, whenever they may have changed. */
  onShown?(items: Item[]): void;
  /** Render a row, which must have a key and be positioned at `top`. */
  row(item: Item, index: number, top: number): ReactNode;
}

/** A virtualised list: only the visible rows are rendered. */
export function LineList<Item>(props: Props<Item>) {
  const { label, items, selected, rowHeight = 66, extraHeight, scrollRequest, onShown, row } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const pressed = useRef(-1);
  let height = 0;
  const bottoms = items.map((item) => {
    height += rowHeight + (extraHeight?.(item) ?? 0);
    return height;
  });
  const topOf = (index: number) => bottoms[Math.min(index, items.length) - 1] ?? 0;
  const rowAt = (y: number) => bottoms.findLastIndex((bottom) => bottom <= y) + 1;

  // biome-ignore lint/correctness/useExhaustiveDependencies: scroll once for each request
  useLayoutEffect(() => {
    if (scrollRequest && scroller.current) scroller.current.scrollTop = topOf(scrollRequest.index);
  }, [scrollRequest]);
  const selectedHeight = topOf(selected + 1) - topOf(selected);
  // biome-ignore lint/correctness/useExhaustiveDependencies: scroll when the selected row changes, not on every edit
  useLayoutEffect(() => {
    const list = scroller.current;
    // Don't scroll to a row that was selected by a press, or the next press would hit its neighbour.
    const byPress = selected === pressed.current;
    pressed.current = -1;
    if (!list || selected < 0 || byPress) return;
    // Keep the rows on either side visible.
    const [minScroll, maxScroll] = [
      topOf(selected + 1) + rowHeight - list.clientHeight,
      topOf(selected) - rowHeight,
    ];
    list.scrollTop = Math.min(
      Math.max(list.scrollTop, minScroll),
      Math.max(maxScroll, minScroll - rowHeight),
    );
    setFirst(rowAt(list.scrollTop));
  }, [selected, selectedHeight, rowHeight]);
  const reportShown = () => {
    if (!onShown || !scroller.current) return;
    const { scrollTop, clientHeight } = scroller.current;
    const [top, bottom] = [scrollTop - ROW_PADDING, scrollTop + clientHeight + ROW_PADDING];
    const inView = (index: number) => topOf(index) >= top && topOf(index + 1) <= bottom;
    onShown(items.filter((_, index) => index === selected || inView(index)));
  };
  useLayoutEffect(reportShown);

  const last = first + Math.ceil(window.innerHeight / rowHeight);
  const shown = (index: number) => index === selected || (index >= first - OVERSCAN_ROWS && index <= last);
  const style = { height, "--row-height": `${rowHeight}px` };
  return (
    <div
      ref={scroller}
      className="line-list"
      onScroll={(event) => {
        setFirst(rowAt(event.currentTarget.scrollTop));
        reportShown();
      }}
    >
      <ol
        aria-label={label}
        style={style}
        onPointerDown={({ clientY, currentTarget }) => {
          pressed.current = rowAt(clientY - currentTarget.getBoundingClientRect().top);
        }}
        onPointerCancel={() => {
          pressed.current = -1;
        }}
      >
        {items.flatMap((item, index) => (shown(index) ? [row(item, index, topOf(index))] : []))}
      </ol>
    </div>
  );
}
