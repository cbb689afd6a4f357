import { EventEmitter, once } from 'node:events';
import { BridleError, foldEvents, restoreEvents } from '@bridle/flow';

/** A journal in memory. It keeps events as text, as a database does, and a test can hold or fail its commits. */
export class TestJournal {
  /** The entries of each commit that was stored. */
  commits = [];
  #runs = new Map();
  #changes = new EventEmitter();
  #interruptions = [];

  /** Holds the next commit that has an event of this type, until `release`. */
  hold(type) {
    const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
    this.#interrupt(type, () => {
      reached.resolve();
      return released.promise;
    });
    return { reached: reached.promise, release: released.resolve };
  }

  /** Fails the next commit that has an event of this type, as a database that is away does. */
  fail(type) {
    this.#interrupt(type, () => Promise.reject(new BridleError('storage_unavailable', 'The database is away.')));
  }

  async commit(entries) {
    const types = typesIn(entries);
    const index = this.#interruptions.findIndex(({ type }) => types.includes(type));
    if (index >= 0) await this.#interruptions.splice(index, 1)[0].act();
    if (entries.some(({ header, position }) => position !== (this.#runs.get(header.id)?.events.length ?? 0)))
      throw new BridleError('conflict', 'Another process has written there.');
    for (const { header, events, status, wakesAt } of entries) {
      const earlier = this.#runs.get(header.id)?.events ?? [];
      this.#runs.set(header.id, { header, events: [...earlier, ...events], dueAt: status === 'running' ? 0 : wakesAt });
    }
    this.commits.push(entries);
    this.#changes.emit('commit');
  }

  async load(id) {
    const run = this.#runs.get(id);
    return run && { header: run.header, events: this.eventsOf(id), characters: run.events.join('').length };
  }

  async events(id, after) {
    return (this.#runs.get(id)?.events ?? []).slice(after).map((json) => JSON.parse(json));
  }

  async due(now) {
    const runs = [...this.#runs.values()];
    const later = runs.map(({ dueAt }) => dueAt).filter((dueAt) => dueAt > now);
    return {
      runs: runs.filter(({ dueAt }) => dueAt <= now).map(({ header }) => header),
      next: later.length > 0 ? Math.min(...later) : undefined,
    };
  }

  eventsOf(id) {
    return restoreEvents((this.#runs.get(id)?.events ?? []).map((json) => JSON.parse(json)));
  }

  /** The run as it is stored, once that meets a condition. */
  async until(id, condition) {
    for (;;) {
      const state = foldEvents(this.eventsOf(id));
      if (condition(state)) return state;
      await once(this.#changes, 'commit');
    }
  }

  #interrupt(type, act) {
    this.#interruptions.push({ type, act });
  }
}

/** The types of the events in one commit. */
export function typesIn(entries) {
  return entries.flatMap(({ events }) => events.map((json) => JSON.parse(json).type));
}
