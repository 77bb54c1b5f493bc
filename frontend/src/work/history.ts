const MAX_STEPS = 200;

/** A value with its undo and redo stacks. */
export class History<Value> {
  private past: Value[] = [];
  private future: Value[] = [];
  /** Consecutive changes of the same group are one step. */
  group: string | undefined;

  constructor(public current: Value) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  commit(value: Value, group?: string): void {
    if (!group || group !== this.group) this.past = [...this.past.slice(1 - MAX_STEPS), this.current];
    [this.current, this.future, this.group] = [value, [], group];
  }

  undo(): void {
    this.restore(this.past, this.future);
  }

  redo(): void {
    this.restore(this.future, this.past);
  }

  /** Apply a change to the current value and the whole history, so that it is not a step of its own. */
  rewrite(change: (value: Value) => Value): void {
    [this.past, this.current, this.future] = [
      this.past.map(change),
      change(this.current),
      this.future.map(change),
    ];
  }

  /** Forget the last step, if the value before it passes the test. */
  dropLastStep(test: (before: Value) => boolean): void {
    if (this.past.slice(-1).some(test)) this.past.pop();
  }

  private restore(from: Value[], to: Value[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.current);
    [this.current, this.group] = [value, undefined];
  }
}
