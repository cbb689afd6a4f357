import type { FlowFile } from '@bridle/flow';
import { ApiError } from '@bridle/sdk';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Autosave, type Stored } from './autosave.ts';

const named = (name: string): FlowFile => ({ format: 1, name, nodes: [], edges: [] });
const pass = (milliseconds: number) => vi.advanceTimersByTimeAsync(milliseconds);

function setUp() {
  const server = {
    stored: { flow: named('first'), revision: 1 },
    sent: [] as string[],
    losesAnswers: false,
    status: 'saved',
  };
  async function save({ flow, revision }: Stored) {
    server.sent.push(flow.name);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (revision !== server.stored.revision)
      throw new ApiError({ status: 409, title: '', code: 'conflict', detail: '' });
    server.stored = { flow, revision: revision + 1 };
    if (server.losesAnswers) throw new TypeError('Failed to fetch');
    return server.stored;
  }
  const autosave = new Autosave(server.stored, {
    save,
    load: async () => server.stored,
    merge: () => false,
    onState: ({ status }) => Object.assign(server, { status }),
  });
  return { server, autosave };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('quick edits are saved once, and one made meanwhile waits its turn', async () => {
  const { server, autosave } = setUp();
  autosave.change(named('a'));
  autosave.change(named('b'));
  await pass(600);
  autosave.change(named('c'));
  await pass(600);
  expect(server).toMatchObject({ sent: ['b'], status: 'saving' });
  await pass(5000);
  expect(server).toMatchObject({ sent: ['b', 'c'], status: 'saved', stored: { revision: 3 } });
});

test('a save whose answer was lost is no conflict, even when the edit is then undone', async () => {
  const { server, autosave } = setUp();
  const original = server.stored.flow;
  server.losesAnswers = true;
  autosave.change(named('a'));
  await pass(1600);
  expect(server.status).toBe('offline');
  server.losesAnswers = false;
  autosave.change(original);
  await pass(10_000);
  expect(server).toMatchObject({ status: 'saved', stored: { flow: original } });
});

test('another writer’s draft stays until the clash with it is settled', async () => {
  const { server, autosave } = setUp();
  server.stored = { flow: named('theirs'), revision: 2 };
  autosave.change(named('mine'));
  await pass(10_000);
  expect(server).toMatchObject({ status: 'conflict', sent: ['mine'], stored: { flow: named('theirs') } });
  autosave.rebase(server.stored, named('mine'));
  await pass(2000);
  expect(server).toMatchObject({ status: 'saved', stored: { flow: named('mine') } });
});
