import { equal, ok } from 'node:assert/strict';
import { agentWith, chainOf, inRow } from '../flow-shapes.ts';
import { type Case, post, repeat } from '../growth.ts';
import { eachFlow, numbers, type Subject } from '../probe.ts';

type Listing = { items: { id: string }[]; total: number };

/** How many of a thing the step before has left, since each size adds to the last. */
function already(size: number, ordinary: number): number {
  return size === ordinary ? 0 : size / 10;
}

async function approveOne({ api }: Subject, query = ''): Promise<void> {
  const { items } = await api<Listing>('GET', `/api/approvals${query}`);
  const decided = await api<{ id: string }>('POST', `/api/approvals/${items[0]?.id}`, { decision: 'approve' });
  equal(decided.id, items[0]?.id);
}

const asking = { kind: 'approval', config: { message: 'May it go on?' } };

export const accountCases: Case[] = [
  {
    label: 'Listing # flows of 20 nodes',
    size: 5,
    async prepare(count, { api }) {
      const save = (index: number): Promise<unknown> =>
        api('PUT', `/api/flows/listed-${index}`, { format: 1, name: `Listed ${index}`, ...chainOf(18) });
      // The flows of the cases before would outweigh these.
      if (count === 5)
        for (const { slug } of (await api<{ items: { slug: string }[] }>('GET', '/api/flows')).items)
          await api('DELETE', `/api/flows/${slug}`);
      await repeat(already(count, 5), count, save);
      return async () => equal((await api<Listing>('GET', '/api/flows')).items.length, count);
    },
  },
  {
    label: 'Listing # API tools, with their uses in 500 flows',
    size: 3,
    async prepare(count, { api }) {
      await repeat(already(count, 3), count, (index) =>
        api('POST', `/api/tools/listed${index}/import`, { curl: `curl 'https://api.example.com/${index}?city=Paris'` }),
      );
      return async () => ok((await api<Listing>('GET', '/api/tools')).items.length > count);
    },
  },
  {
    label: 'Usage by customer, with # customers',
    size: 20,
    async prepare(count, subject) {
      await subject.publish('used', agentWith({}));
      await repeat(already(count, 20), count, (index) =>
        post(subject, '/run/used', { message: 'Hello' }, { 'bridle-customer': `cus_${index}` }),
      );
      const path = '/api/usage?flow=used&by=customer';
      return async () => equal((await subject.api<{ total: { runs: number } }>('GET', path)).total.runs, count);
    },
  },
  {
    label: 'Listing approvals and deciding one, with # runs waiting',
    size: 20,
    async prepare(count, subject) {
      await subject.publish('asking', {
        nodes: inRow([{ id: 'ask', ...asking }], '').nodes.slice(0, 2),
        edges: [{ from: 'start', to: 'ask' }],
      });
      const { total } = await subject.api<Listing>('GET', '/api/approvals');
      await repeat(total, count, () => subject.api('POST', '/run/asking', {}));
      return () => approveOne(subject);
    },
  },
  {
    label: 'The same, with # waiting in one run',
    size: 10,
    async prepare(count, subject) {
      await subject.publish('asking-often', eachFlow(asking));
      const { id } = await subject.api<{ id: string }>('POST', '/run/asking-often', numbers(count));
      return () => approveOne(subject, `?run=${id}`);
    },
  },
];
