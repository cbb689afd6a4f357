import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '@bridle/egress/testing';
import { startFakeProvider } from '@bridle/models/testing';

const turns = [[{ name: 'check' }, { name: 'save' }], [{ name: 'refund' }], []];

/**
 * The API and the model that the flows call. Both answer after a short while, and number every answer, so that a step
 * shows which of several it kept. `events` says when a `write` or a `model` request arrives, and a `read` is answered.
 */
export async function startWorld(random) {
  const events = new EventEmitter();
  /** By URL, how often a write has arrived. */
  const writes = new Map();
  /** By URL or by `TAG/TURN`, the numbers of its answers. */
  const answers = new Map();
  let count = 0;
  const number = (name) => {
    answers.getOrInsert(name, []).push(++count);
    return count;
  };

  const api = await startServer(async ({ method, url }, response) => {
    const isWrite = method === 'POST';
    if (isWrite) {
      writes.set(api.url + url, (writes.get(api.url + url) ?? 0) + 1);
      events.emit('write');
    }
    const body = JSON.stringify({ number: isWrite ? 0 : number(api.url + url) });
    await sleep(5 + random() * 40);
    response.writeHead(200, { 'content-type': 'application/json' }).end(body);
    if (!isWrite) events.emit('read');
  });

  const model = await startFakeProvider('openai-compatible', async ({ body: { messages } }) => {
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    const text = String(number(`${messages.find(({ role }) => role === 'user').content}/${turn + 1}`));
    events.emit('model');
    await sleep(5 + random() * 40);
    return { text, calls: turns[turn] };
  });

  return {
    events,
    writes,
    answers,
    apiUrl: api.url,
    modelUrl: model.baseUrl,
    close: () => Promise.all([api.close(), model.close()]),
  };
}
