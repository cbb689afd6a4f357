import { equal, ok } from 'node:assert/strict';
import { agentWith, chainOf, type FlowShape } from '../flow-shapes.ts';
import { type Case, post, repeat } from '../growth.ts';
import { numbers, type Subject } from '../probe.ts';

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

function askingAtOnce(count: number): FlowShape {
  const asks = numbers(count).map((index) => ({
    id: `ask${index}`,
    kind: 'approval',
    config: { message: 'May it go on?' },
  }));
  return {
    nodes: [{ id: 'start', kind: 'start', config: {} }, ...asks],
    edges: asks.map(({ id }) => ({ from: 'start', to: id })),
  };
}

export const accountCases: Case[] = [
  {
    label: 'Listing # flows of 20 nodes',
    size: 5,
    async prepare(count, { api, publish }) {
      const save = (index: number): Promise<void> => publish(`listed-${index}`, chainOf(18));
      // The flows of the cases before would outweigh these.
      if (count === 5)
        for (const { slug } of (await api<{ items: { slug: string }[] }>('GET', '/api/flows')).items)
          await api('DELETE', `/api/flows/${slug}`);
      await repeat(already(count, 5), count, save);
      return async () => equal((await api<Listing>('GET', '/api/flows')).items.length, count);
    },
  },
  {
    label: 'Publishing one of 500 flows, then listing # of them over MCP',
    size: 5,
    async prepare(count, subject) {
      const { api } = subject;
      const flows = numbers(count).map((index) => `listed-${index}`);
      const { key } = await api<{ key: string }>('POST', '/api/keys', { name: 'Assistant', flows });
      const headers = { authorization: `Bearer ${key}`, accept: 'application/json, text/event-stream' };
      return async () => {
        await api('POST', '/api/flows/listed-0/publish', {});
        const listed = await post(subject, '/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' }, headers);
        equal(listed.match(/"name":"listed-/g)?.length, count);
      };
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
      await subject.publish('asking', askingAtOnce(1));
      const { total } = await subject.api<Listing>('GET', '/api/approvals');
      await repeat(total, count, () => subject.api('POST', '/run/asking', {}));
      return () => approveOne(subject);
    },
  },
  {
    label: 'The same, with # waiting in one run',
    size: 10,
    async prepare(count, subject) {
      await subject.publish('asking-often', askingAtOnce(count));
      const { id } = await subject.api<{ id: string }>('POST', '/run/asking-often', {});
      equal((await subject.api<Listing>('GET', `/api/approvals?run=${id}`)).total, count);
      return () => approveOne(subject, `?run=${id}`);
    },
  },
];
