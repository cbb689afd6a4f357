import { ApiError } from '@bridle/sdk';
import { expect, test } from 'vitest';
import { DraftQueue } from './draft-queue.ts';

const problem = (status, code) => new ApiError({ status, code, title: code, detail: code });

function setUp() {
  const server = {
    draft: { revision: 1, description: '', timeout: 30, reviewed: true, parameters: [{ id: 'p1', name: 'q' }] },
    failures: [],
    read: async () => server.draft,
    pause: async () => {},
    async patch({ revision, parameters: _, ...settings }) {
      if (server.failures.length > 0) throw server.failures.shift();
      if (revision !== server.draft.revision) throw problem(409, 'draft_changed');
      server.draft = { ...server.draft, ...settings, revision: revision + 1 };
      return server.draft;
    },
  };
  return { server, queue: new DraftQueue(server.draft, server) };
}

const longer = ({ timeout }) => ({ timeout: timeout + 1 });

test('edits show at once, and all arrive in order through a dropped connection', async () => {
  const { server, queue } = setUp();
  server.failures.push(new TypeError('Failed to fetch'), problem(502, 'unreachable'));
  const edits = [queue.edit(longer), queue.edit(longer), queue.edit({ description: 'Last' })];
  expect(queue.store.getState()).toMatchObject({ save: 'saving', draft: { timeout: 32, reviewed: false } });
  await Promise.all(edits);
  expect(server.draft).toMatchObject({ revision: 4, timeout: 32, description: 'Last' });
  expect(queue.store.getState()).toEqual({ save: 'saved', draft: server.draft });
});

test('a refused edit is taken back, the next is saved, and a waiting confirmation is not made', async () => {
  const { server, queue } = setUp();
  server.failures.push(problem(422, 'invalid_request'));
  const confirm = async () => ({ ...server.draft, description: 'Confirmed' });
  const outcomes = await Promise.allSettled([
    queue.edit({ description: 'Bad' }),
    queue.edit(longer),
    queue.act(confirm),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'rejected']);
  expect(queue.store.getState().draft).toMatchObject({ description: '', timeout: 31 });
});

test('after a conflict an edit is made on the newer draft', async () => {
  const { server, queue } = setUp();
  server.draft = { ...server.draft, revision: 5, timeout: 50 };
  await queue.edit(longer);
  expect(server.draft.timeout).toBe(51);
  expect(queue.store.getState().conflict).toContain('changed elsewhere');
});

test('an edit is not made on a request that was pasted anew elsewhere', async () => {
  const { server, queue } = setUp();
  server.draft = { ...server.draft, revision: 2, parameters: [{ id: 'p1', name: 'account' }] };
  await expect(queue.edit({ parameters: [{ id: 'p1', class: 'ai' }] })).rejects.toThrow('not saved');
  expect(server.draft.revision).toBe(2);
  expect(queue.store.getState().draft).toEqual(server.draft);
});

test('a secret’s value is never part of the state', async () => {
  const { queue } = setUp();
  const saving = queue.edit({ parameters: [{ id: 'p1', value: 'hunter2' }] });
  expect(JSON.stringify(queue.store.getState())).not.toContain('hunter2');
  await saving;
});
