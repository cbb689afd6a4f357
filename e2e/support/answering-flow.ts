import type { Api } from './account.ts';

/** A flow that only responds, with this value. */
export function answeringFlow(value: unknown, inputSchema?: object): object {
  return {
    format: 1,
    name: 'Answer',
    nodes: [
      { id: 'start', kind: 'start', config: inputSchema ? { input: inputSchema } : {} },
      { id: 'respond', kind: 'respond', config: { value } },
    ],
    edges: [{ from: 'start', to: 'respond' }],
  };
}

/** Saves a flow, and makes it live. */
export async function publish(api: Api, slug: string, flow: object, note?: string): Promise<void> {
  await api('PUT', `/api/flows/${slug}`, flow);
  await api('POST', `/api/flows/${slug}/publish`, { note });
}
