import { flowOf, oneStep, set, stages, startBridle, tool } from '@bridle/server/testing';
import { expect, test } from 'vitest';
import { piped } from '../testing/terminal.ts';

const bridle = await startBridle();
const python = (value) => ({ kind: 'python', source: `def run():\n    return "${value}"\n` });
const run = (source, target, line) =>
  piped(['promote', ...line.split(' ')], {
    env: { BRIDLE_URL: bridle.server.url, BRIDLE_SOURCE_KEY: source.key, BRIDLE_API_KEY: target.key },
  });

test('it shows the difference, promotes what it showed, and exits by what happened', { timeout: 120_000 }, async () => {
  const { staging, production, promote: promoteByApi } = await stages(bridle);
  const promote = (line) => run(staging, production, line);
  const flow = (text) => flowOf({ word: tool('word', {}), step: set(text) }, 'start>word word>step');
  await staging.ok('PUT', '/api/tools/word', python('one'));
  await staging.publish(flow('a'), 'top');
  await promoteByApi('top');
  await staging.ok('PUT', '/api/tools/word', python('two'));
  await staging.publish(flow('b'), 'top');

  const dry = await promote('top --dry-run');
  expect([dry.code, ...dry.stdout.split('\n').slice(0, 6)]).toEqual([
    0,
    'changed   flow top v2',
    '          changed the set node step',
    '            Value: "a" → "b"',
    'changed   tool word v2',
    '          -     return "one"',
    '          +     return "two"',
  ]);
  const [expecting] = /--expect \S+/.exec(dry.stdout);
  expect((await promote('top --check')).code).toBe(1);
  await production.ok('PUT', '/api/flows/top', oneStep(set('theirs')));
  const moved = await promote(`top ${expecting} --json`);
  expect([moved.code, JSON.parse(moved.stdout).error.code]).toEqual([1, 'preview_outdated']);
  expect(await promote('top')).toMatchObject({ code: 1, stderr: expect.stringContaining('give --overwrite') });
  expect((await production.ok('GET', '/api/flows/top')).liveVersion).toBe(1);

  const done = await promote('top --overwrite --json');
  expect([done.code, JSON.parse(done.stdout)]).toMatchObject([0, { outcome: 'promoted', flows: [{ version: 2 }] }]);
  expect(await promote('top --check')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Nothing to promote'),
  });
  expect((await promote('none')).code).toBe(2);
  expect(await run({ key: '' }, production, 'top')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('BRIDLE_SOURCE_KEY'),
  });
  expect(await run({ key: 'old' }, production, 'top')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('source’s key'),
  });
});
