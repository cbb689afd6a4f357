// Prints the CPU time of one unstreamed step on a compatible server, beside a bare request with the same body.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createEgress } from '@bridle/egress';
import type { ModelMessage } from '@bridle/flow';
import type { ModelRequest } from '../model.ts';
import { createProvider } from '../provider.ts';
import { startFakeProvider } from './fake-provider.ts';

const CALLERS = 16;
const ROUNDS = 7;

async function cpuMicroseconds(work: () => Promise<unknown>, times: number): Promise<number> {
  const before = process.cpuUsage();
  const caller = async (): Promise<void> => {
    for (let done = 0; done < times; done++) await work();
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (CALLERS * times);
}

function conversation(toolCount: number, callCount: number): ModelRequest {
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
  const tools = Array.from({ length: toolCount }, (_, n) => ({
    name: `tool_${n}`,
    description: 'Weather.',
    parameters,
  }));
  const messages: ModelMessage[] = [{ role: 'user', text: 'Is it raining?' }];
  for (let n = 0; n < callCount; n++) {
    const call = { type: 'call', id: `call_${n}`, name: 'tool_0', arguments: '{"city":"Oslo"}' } as const;
    const result = { callId: call.id, name: call.name, value: { forecast: 'Rain. '.repeat(80) }, failed: false };
    messages.push({ role: 'assistant', reply: { parts: [call], finish: 'tool_calls', usage: {} } });
    messages.push({ role: 'tool', results: [result] });
  }
  const { signal } = new AbortController();
  return { instructions: 'Be brief.', messages, tools, mayCallTools: true, options: {}, signal };
}

async function measure(baseUrl: string, toolCount: number, callCount: number, times: number): Promise<void> {
  const egress = createEgress();
  let sent!: Parameters<typeof egress.request>[0];
  const recording: typeof egress = {
    ...egress,
    request(outbound) {
      sent = outbound;
      return egress.request(outbound);
    },
  };
  const settings = { name: 'fake', kind: 'openai-compatible', baseUrl, mayBePrivate: true } as const;
  const model = createProvider(settings, recording).model('fake-model');
  const requests = Array.from({ length: 64 }, () => conversation(toolCount, callCount));
  let next = 0;
  const steps: number[] = [];
  const bare: number[] = [];
  const take = (): ModelRequest => requests[next++ % requests.length] as ModelRequest;
  for (let round = 0; round < ROUNDS; round++) {
    steps.push(await cpuMicroseconds(() => model(take()), times));
    bare.push(await cpuMicroseconds(() => egress.request({ ...sent, signal: take().signal }), times));
  }
  const median = (values: number[]): string | undefined => values.sort((a, b) => a - b)[ROUNDS >> 1]?.toFixed();
  console.log(`${toolCount} tools, ${callCount} earlier calls: step ${median(steps)} µs, bare ${median(bare)} µs`);
  await egress.close();
}

if (process.send) {
  const server = await startFakeProvider('openai-compatible', () => ({ calls: [{ name: 'tool_0' }] }));
  process.on('disconnect', () => server.close()).send?.(server.baseUrl);
} else {
  const server = fork(import.meta.filename, { execArgv: [] });
  const [baseUrl] = await once(server, 'message');
  await measure(baseUrl, 1, 1, 200);
  await measure(baseUrl, 20, 20, 25);
  server.disconnect();
}
