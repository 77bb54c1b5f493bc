/** The weak editor's state: the keywords, the model's offers and the undo history. It doesn't touch the DOM. */

import type { Api } from "../api/client";
import { mergeMasks } from "../geometry/drawing";
import { contains, type Point } from "../geometry/points";
import { Observable } from "../shell/observable";
import { History } from "../work/history";
import { completedKeywords, EMPTY_KEYWORD, type Keyword, withStroke } from "./keywords";

export type Offer = Api["NameOffer"];

/** The most strokes that the server reads as one name. */
const MAX_STROKES = 4;

/** What the person pointed at. */
export interface Prompt {
  /** One stroke of one point is a tap, and none stands for the whole photo. */
  strokes: Point[][];
  /** The area that the strokes cover. An offer's mask adds to it. */
  drawn: Point[] | null;
  /** False for a stroke that may be a second row of the previous keyword, whose offers wait to be picked. */
  fills: boolean;
}

interface Snapshot {
  keywords: Keyword[];
  prompt?: Prompt;
  offers?: Offer[];
  /** The last keyword's text is the first offer, and nobody has touched it, so another reading may replace it. */
  suggested?: boolean;
  /** The offers are for other text than the last keyword, so picking one adds a keyword. */
  forNext?: boolean;
}

export class KeywordState extends Observable {
  /** The prompt whose answer is awaited. Any change but typing drops it. */
  pending: Prompt | null = null;
  private readonly history: History<Snapshot>;

  constructor(saved: Api["Keyword"][] = []) {
    super();
    const keywords = saved.map(({ text, mask }) => ({ text, mask: (mask ?? null) as Point[] | null }));
    this.history = new History<Snapshot>({ keywords: keywords.length ? keywords : [EMPTY_KEYWORD] });
  }

  get keywords(): Keyword[] {
    return this.history.current.keywords;
  }

  /** The keyword in the field. */
  get current(): Keyword {
    return this.keywords.at(-1) ?? EMPTY_KEYWORD;
  }

  get offers(): Offer[] {
    return this.history.current.offers ?? [];
  }

  get suggested(): boolean {
    return !!this.history.current.suggested;
  }

  /** Whether the offers would add a keyword. */
  get forNext(): boolean {
    return !!this.history.current.forNext;
  }

  /** Whether the last change was typing, which the field itself can undo. */
  get typing(): boolean {
    return this.history.group === "text";
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  setText(text: string): void {
    const keywords = this.keywords.with(-1, { ...this.current, text });
    this.history.commit({ ...this.history.current, keywords, suggested: false }, "text");
    this.notify();
  }

  /** Add a stroke and its area to the keyword. Strokes before any typing are read together, as one name. */
  stroke(path: Point[], area: Point[]): Prompt {
    const { prompt: last, suggested } = this.history.current;
    const before = suggested
      ? this.keywords.with(-1, { text: "", mask: last?.drawn ?? null })
      : this.keywords;
    const keywords = withStroke(before, area);
    const startsNext = keywords.length > before.length;
    const earlier = !startsNext && last?.drawn ? last : undefined;
    const prompt = {
      strokes: [...(earlier?.strokes ?? []), path].slice(-MAX_STROKES),
      drawn: keywords.at(-1)?.mask ?? null,
      fills: earlier?.fills ?? !startsNext,
    };
    this.change({ keywords, prompt });
    return this.waitFor(prompt);
  }

  /** Ask about a point, or the whole photo. Nothing changes unless the model finds a name. */
  tap(point: Point | null): Prompt {
    return this.waitFor({ strokes: point ? [[point]] : [], drawn: null, fills: true });
  }

  /** Take the model's answer, unless it is outdated. It never replaces text that a person typed or picked. */
  receive(prompt: Prompt, offers: Offer[]): void {
    if (prompt !== this.pending) return;
    this.pending = null;
    const [first] = offers;
    if (first) {
      const answered = { ...this.withAnswer(prompt, first, offers), prompt, offers };
      // A stroke and its reading are undone together.
      if (prompt.drawn) this.history.current = answered;
      else this.history.commit(answered);
    }
    this.notify();
  }

  pick(index: number): void {
    const { prompt, offers, forNext } = this.history.current;
    const offer = offers?.[index];
    if (!offer) return;
    const earlier = forNext ? this.keywords : this.keywords.slice(0, -1);
    this.change({ keywords: [...earlier, keywordOf(offer, prompt)], prompt, offers }, "pick");
  }

  /** Remove the mask and the offers, and the text too if it is only suggested. */
  clear(): void {
    const { text, mask } = this.current;
    const kept = { text: this.suggested ? "" : text, mask: null };
    if (this.forNext || mask || this.offers.length)
      this.change({ keywords: this.forNext ? this.keywords : this.keywords.with(-1, kept) });
    else this.cancel();
  }

  addKeyword(): void {
    this.change({ keywords: [...completedKeywords(this.keywords), EMPTY_KEYWORD] });
  }

  remove(index: number): void {
    this.history.commit({ ...this.history.current, keywords: this.keywords.toSpliced(index, 1) });
    this.notify();
  }

  undo(): void {
    this.history.undo();
    this.cancel();
  }

  redo(): void {
    this.history.redo();
    this.cancel();
  }

  /** Stop waiting for the model. */
  cancel(): void {
    this.waitFor(null);
  }

  private withAnswer(prompt: Prompt, first: Offer, offers: Offer[]): Snapshot {
    const { keywords, current } = this;
    if (prompt.fills && (this.suggested || !current.text.trim()))
      return { keywords: keywords.with(-1, keywordOf(first, prompt)), suggested: true };
    if (current.mask) {
      const tapped = prompt.drawn ? undefined : prompt.strokes[0]?.[0];
      return { keywords, forNext: !!tapped && !contains(current.mask, tapped) };
    }
    // The text was typed first. It gets the mask of what was tapped, if that reads anything like it.
    const like =
      offers.find(({ text }) => text === current.text.trim()) ??
      offers.find(({ text }) => [...current.text.replace(/\s/g, "")].some((one) => text.includes(one)));
    return { keywords: like ? keywords.with(-1, { ...current, mask: like.mask as Point[] }) : keywords };
  }

  private waitFor<Asked extends Prompt | null>(prompt: Asked): Asked {
    this.pending = prompt;
    this.notify();
    return prompt;
  }

  private change(snapshot: Snapshot, group?: string): void {
    this.history.commit(snapshot, group);
    this.cancel();
  }
}

function keywordOf({ text, mask }: Offer, prompt: Prompt | undefined): Keyword {
  return { text, mask: mergeMasks(mask as Point[], prompt?.drawn ?? []) };
}
