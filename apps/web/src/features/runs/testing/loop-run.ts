import type { Json, RunEvent } from '@bridle/flow';

/** A loop calls a sub-flow for each URL, whose one node fetches it for a credit. `undefined` diverges. */
export function loopRun(answers: Record<string, Json | undefined>): RunEvent[] {
  const at = 0;
  const passes = Object.entries(answers).flatMap(([url, value], pass): RunEvent[] => {
    const lookup = { at, key: `loop/${pass}/lookup`, node: 'lookup', parent: 'loop', pass };
    const fetch = { at, key: `${lookup.key}/fetch`, node: 'lookup/fetch', parent: lookup.key };
    const ending: RunEvent[] =
      value === undefined
        ? [{ type: 'step.diverged', at, key: fetch.key }]
        : [fetch, lookup].map((step) => ({ type: 'step.succeeded', ...step, value }));
    return [
      { type: 'step.started', ...lookup },
      { type: 'step.started', ...fetch },
      { type: 'call.sent', at, key: fetch.key, tool: 'http_request', arguments: { url }, effect: 'read', credits: 1 },
      ...ending,
    ];
  });
  const values = Object.values(answers);
  const ending: RunEvent[] = values.includes(undefined)
    ? [{ type: 'run.ended', at, status: 'failed' }]
    : [
        { type: 'step.succeeded', at, key: 'loop', node: 'loop', value: values as Json[] },
        { type: 'step.succeeded', at, key: 'reply', node: 'reply', value: values as Json[] },
        { type: 'run.ended', at, status: 'succeeded' },
      ];
  return [
    { type: 'run.started', at, input: {} },
    { type: 'step.started', at, key: 'loop', node: 'loop' },
    ...passes,
    ...ending,
  ];
}
