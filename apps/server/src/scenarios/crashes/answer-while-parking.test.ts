import { setTimeout as sleep } from 'node:timers/promises';
import { foldEvents } from '@bridle/flow';
import { expect, test } from 'vitest';
import { eventually } from '../../testing/api-user.ts';
import { flowOf, get, oneStep, post, set } from '../../testing/flows.ts';
import { json, startApi, startBridle } from '../../testing/harness.ts';

const bridle = await startBridle();

test('an answer that shares a commit with its run’s parking leaves the run due, so a crash cannot strand it', async () => {
  const user = await bridle.account();
  const held = Promise.withResolvers();
  const api = await startApi(({ method }, response) =>
    method === 'GET' ? held.resolve(response) : json(response, {}),
  );
  const other = await user.publish(oneStep(set(1)));
  const calls = [
    user.run(flowOf({ look: get(api.url), save: post(api.url, { approval: 'always' }) }, 'start>look start>save')),
  ];
  const question = await eventually(
    async () => (await user.ok('GET', '/api/approvals')).items[0] ?? expect.unreachable(),
  );
  const response = await held.promise;

  // Another run's commit waits for this transaction, and so all that follows goes into one.
  await bridle.withDatabase((database) =>
    database.transaction().execute(async () => {
      calls.push(user.call(other));
      await sleep(150);
      json(response, {});
      await sleep(150);
      calls.push(user.decide(question, 'approve'));
      await sleep(150);
    }),
  );
  await Promise.all(calls);
  await user.until(question.run, 'succeeded');

  const rows = await bridle.withDatabase((database) =>
    database.selectFrom('run_events').select('events').where('run_id', '=', question.run).orderBy('position').execute(),
  );
  const untilAnswer = rows.slice(0, rows.findIndex(({ events }) => events.includes('call.decided')) + 1);
  expect(foldEvents(untilAnswer.flatMap(({ events }) => JSON.parse(events))).status).toBe('running');
});
