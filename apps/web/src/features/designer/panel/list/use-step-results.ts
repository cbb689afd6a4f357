import { type Json, type JsonObject, listStep, orUndefined, YIELD_MILLISECONDS } from '@bridle/flow';
import { planStep, runListStep } from '@bridle/flow/lists';
import { useEffect, useRef, useState } from 'react';

/** What a step makes of the last run's items. */
export type StepResult = { items: Json[] } | { fault: string };

interface Work {
  items: Json[] | undefined;
  steps: Json[];
  optional: string[];
  values: JsonObject;
}

/** Nothing for a step that is unfinished, that reads a node with no data yet, or whose result is no longer wanted. */
async function resultOf(
  index: number,
  items: Json[],
  work: Work,
  signal: AbortSignal,
): Promise<StepResult | undefined> {
  const { steps, optional, values } = work;
  const planned = orUndefined(() =>
    planStep(listStep.parse(steps[index]), [], {
      template: (compile) => compile(),
      error(code) {
        throw new Error(code);
      },
    }),
  );
  if (!planned?.template.references().every(({ reference }) => Object.hasOwn(values, String(reference[0]))))
    return undefined;
  const running = runListStep(planned, index, items, optional, { values, now: Date.now() });
  try {
    for (let pausesAt = performance.now() + YIELD_MILLISECONDS; !signal.aborted; ) {
      const next = running.next();
      if (next.done) return { items: next.value };
      if (performance.now() < pausesAt) continue;
      await new Promise((resolve) => setTimeout(resolve));
      pausesAt = performance.now() + YIELD_MILLISECONDS;
    }
    return undefined;
  } catch (error) {
    return { fault: (error as Error).message.replace(/^Step \d+ \(.*?\)(?:: |, (i))/, (_, item) => (item ? 'I' : '')) };
  }
}

/**
 * Runs the steps on the data at hand, with the server's own code, and gives the results up to the first that has none.
 * An edit runs again only its step and those below.
 */
export function useStepResults(work: Work): StepResult[] {
  const [results, setResults] = useState<StepResult[]>([]);
  const done = useRef<{ items: Json[]; values: JsonObject; settings: string; result: StepResult }[]>([]);
  useEffect(() => {
    const stop = new AbortController();
    void (async () => {
      const found: StepResult[] = [];
      for (let [index, items] = [0, work.items]; items && index < work.steps.length; index++) {
        const settings = JSON.stringify([work.steps[index], work.optional]);
        const last = done.current[index];
        const isKnown = last?.items === items && last.values === work.values && last.settings === settings;
        const result: StepResult | undefined = isKnown ? last.result : await resultOf(index, items, work, stop.signal);
        if (!result) break;
        done.current[index] = { items, values: work.values, settings, result };
        found.push(result);
        items = 'items' in result ? result.items : undefined;
      }
      if (!stop.signal.aborted) setResults(found);
    })();
    return () => stop.abort();
  }, [work]);
  return results;
}
