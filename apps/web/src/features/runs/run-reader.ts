import { applyEvent, emptyRunState, type RunState, type Step, type StreamEvent } from '@bridle/flow';

/** The fold changes a step's call and questions in place, so those are copied too. */
function copyStep(step: Step): Step {
  return {
    ...step,
    sent: step.sent && { ...step.sent },
    questions: step.questions?.map((question) => ({ ...question })),
  };
}

/** Folds a run's events, and gives snapshots that never change. A step that no event touched keeps its identity. */
export class RunReader {
  readonly #state = emptyRunState();
  readonly #changed = new Set<string>();
  #steps = new Map<string, Step>();

  read(event: StreamEvent): void {
    if ('key' in event) this.#changed.add(event.key);
    else if (event.type === 'step.reused') this.#changed.add(event.step.key);
    else for (const { key } of this.#state.unfinished) this.#changed.add(key);
    if (event.type === 'step.retrying') for (const key of event.reopens ?? []) this.#changed.add(key);
    applyEvent(this.#state, event);
  }

  snapshot(): RunState {
    const { steps, unfinished, waits, tokens } = this.#state;
    this.#steps = new Map(this.#steps);
    for (const key of this.#changed) {
      const step = steps.get(key);
      if (step) this.#steps.set(key, copyStep(step));
    }
    this.#changed.clear();
    return {
      ...this.#state,
      steps: this.#steps,
      unfinished: new Set([...unfinished].flatMap(({ key }) => this.#steps.get(key) ?? [])),
      waits: waits.map((wait) => ({ ...wait })),
      tokens: { ...tokens },
    };
  }
}
