import { expect, test } from 'vitest';
import { flowOf, get, oneStep, set, startBridle, tool } from '../../testing/index.ts';
import { bundledPython, callTo } from '../../testing/own-tools.ts';

const bridle = await startBridle();
const here = await bridle.account();
const there = (await bridle.addServer()).as(here);

test('the Python that an import changes runs on the other server as soon as the import is answered', async () => {
  const file = (value) => ({ ...oneStep(tool('word', {})), tools: { word: bundledPython(value) } });
  await here.ok('PUT', '/api/flow-imports/words', file('old'));
  await here.ok('POST', '/api/flows/words/publish');
  expect((await there.call('words')).body).toBe('old');
  await here.ok('PUT', '/api/flow-imports/words', file('new'));
  expect((await there.call('words')).body).toBe('new');
});

test('two servers do not each publish half of a high finding', async () => {
  await here.publish(oneStep(set('https://a.example/')), 'inner');
  await here.ok('PUT', '/api/flows/inner', oneStep(set('{{ input.url }}')));
  const nodes = { step: callTo('inner', '{{ input }}'), fetch: get('{{ step | raw }}') };
  await here.ok('PUT', '/api/flows/outer', flowOf(nodes, 'start>step step>fetch'));
  const answers = await Promise.all([
    here.request('POST', '/api/flows/inner/publish'),
    there.request('POST', '/api/flows/outer/publish'),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 422]);
});
