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

  protected changed(): void {
    this.revision++;
    for (const listener of this.listeners) listener();
  }
}

export function useWatched<Watched extends Observable>(watched: Watched): Watched {
  useSyncExternalStore(watched.subscribe, watched.version);
  return watched;
}
