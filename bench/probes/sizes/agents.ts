import { equal, ok } from 'node:assert/strict';
import { agentWith } from '../flow-shapes.ts';
import { type Case, post, prose } from '../growth.ts';
import { numbers, type Subject } from '../probe.ts';

const message = prose(300);

async function agentRun(
  { publish, api, standInUrl }: Subject,
  calls: number,
  tools: number,
): Promise<() => Promise<void>> {
  const weather = {
    tool: 'http_request',
    description: prose(200),
    with: { method: 'GET', url: `${standInUrl}/api/weather` },
    fill: { 'params.city': { type: 'string', description: 'City name' } },
  };
  const config = { model: `mock/calls-${calls}`, maxSteps: calls + 1 };
  const flow = agentWith(config, Array(tools).fill(weather));
  Object.assign(flow.nodes[2]?.config ?? {}, { value: ['{{ helper.calls.size }}', '{{ helper.text }}'] });
  await publish('busy', flow);
  return async () => equal(String(await api('POST', '/run/busy', { message })), `${calls},It is 21C and sunny.`);
}

/** Takes `turns` turns, and gives the next. The stand-in counts its messages, which must be all that are kept. */
async function after(turns: number, say: () => Promise<string>): Promise<() => Promise<void>> {
  let taken = 0;
  const next = async (): Promise<void> => {
    const answer = await say();
    ok(answer.includes(`told ${2 * Math.min(taken++, 200) + 2} messages`), answer);
  };
  while (taken < turns) await next();
  return next;
}

export const agentCases: Case[] = [
  {
    label: 'An agent that calls its one tool in # steps',
    size: 1,
    prepare: (size, subject) => agentRun(subject, size, 1),
  },
  {
    label: 'An agent that makes 50 calls, with # tools',
    size: 1,
    prepare: (size, subject) => agentRun(subject, 50, size),
  },
  {
    label: 'An agent’s turn, with a memory of #',
    size: 2,
    async prepare(turns, subject) {
      await subject.publish('mindful', agentWith({ memory: { turns: 200 } }));
      return after(turns, () => post(subject, '/run/mindful', { message }, { 'bridle-conversation': `of-${turns}` }));
    },
  },
  {
    label: 'A turn of the workspace chat, after #',
    size: 2,
    async prepare(turns, subject) {
      const { id } = await subject.api<{ id: string }>('POST', '/api/conversations', { model: 'mock/mock-1' });
      return after(turns, () => post(subject, `/api/conversations/${id}/messages`, { text: message }));
    },
  },
  {
    label: 'Reading the last # turns of that chat',
    size: 1,
    async prepare(limit, { api }) {
      const [chat] = (await api<{ items: { id: string }[] }>('GET', '/api/conversations')).items;
      const path = `/api/conversations/${chat?.id}/turns?limit=${limit}`;
      return async () => equal((await api<{ items: [] }>('GET', path)).items.length, limit);
    },
  },
  {
    label: 'A call of /v1 with # earlier turns',
    size: 2,
    async prepare(turns, subject) {
      await subject.publish('told', agentWith({}));
      const messages = numbers(2 * turns + 1).map((index) => ({
        role: index % 2 ? 'assistant' : 'user',
        content: message,
      }));
      const call = { model: 'told', messages };
      return async () => ok((await post(subject, '/v1/chat/completions', call)).includes(`told ${2 * turns + 2} `));
    },
  },
];
