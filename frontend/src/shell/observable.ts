import { useSyncExternalStore } from "react";

/** State that lives outside React, which components watch. */
export class Observable {
  private listeners = new Set<() => void>();
  private revision = 0;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  version = (): number => this.revision;

  protected notify(): void {
    this.revision++;
    for (const listener of this.listeners) listener();
  }
}

export function useObservable<Value extends Observable>(observable: Value): Value {
  useSyncExternalStore(observable.subscribe, observable.version);
  return observable;
}
