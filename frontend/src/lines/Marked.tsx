/** A text with its matches marked. The marks count Unicode characters. */
export function Marked({ text, marks }: { text: string; marks: number[][] }) {
  const characters = [...text];
  const cuts = [0, ...marks.flat(), characters.length];
  return cuts.slice(1).map((end, index) => {
    const part = characters.slice(cuts[index], end).join("");
    return index % 2 ? <mark key={`${cuts[index]}-${end}`}>{part}</mark> : part;
  });
}
