import { expect, test, vi } from 'vitest';
import { chain, container, get, scan, tool } from './testing/scan-flows.ts';

vi.mock('../../flow/src/nodes/registry.ts', async (original) => {
  const registry = await original();
  const known = (kind) => kind.replace('new_', '');
  return {
    ...registry,
    specOf: (kind) => registry.specOf(known(kind)),
    portsOf: (node) => registry.portsOf({ ...node, kind: known(node.kind) }),
  };
});

const choosesHost = (steps) => scan(chain(steps)).some(({ explanation }) => explanation.includes('choose the host'));

test('a kind with no carrier is taken to give strangers’ text', () => {
  const flow = (kind) => ({ url: { kind, config: { value: 'https://shop.example' } }, fetch: get('{{ url }}') });
  expect([choosesHost(flow('set')), choosesHost(flow('new_set'))]).toEqual([false, true]);
});

test('a container with no carrier has its steps followed', () => {
  const flow = (kind) => ({
    loop: container(kind, { items: ['https://shop.example'], result: 1 }, { fetch: get('{{ loop.item }}') }),
  });
  expect([choosesHost(flow('each')), choosesHost(flow('new_each'))]).toEqual([false, true]);
});

test('what is read out of a file is a stranger’s text, and as private as the file’s source', () => {
  const made = tool('write_file', { name: 'a.txt', text: 'https://shop.example' });
  const read = (file) => tool('read_file', { file });
  expect(choosesHost({ made, fetch: get('{{ made.name }}') })).toBe(false);
  expect(choosesHost({ made, it: read('{{ made }}'), fetch: get('{{ it.text }}') })).toBe(true);

  const leaks = (url) =>
    scan(chain({ got: get(url), it: read('{{ got.body }}'), send: get('{{ input.url | raw }}?q={{ it.text }}') })).some(
      ({ category }) => category === 'DATA_EXFILTRATION',
    );
  expect([leaks('https://shop.example/a.pdf'), leaks('http://10.0.0.7/a.pdf')]).toEqual([false, true]);
});

test('a list node passes on strangers’ text from wherever a step takes it, and adds none', () => {
  const flow = (...steps) => ({
    rows: { kind: 'list', config: { items: [{ id: 1, url: 'https://shop.example' }], steps } },
    fetch: get('{{ rows.first.url }}'),
  });
  const other = { with: '{{ input.rows }}', on: [{ field: 'id', other: 'id' }] };
  const pick = { type: 'pick', fields: [{ field: 'url' }] };
  expect(choosesHost(flow({ type: 'filter', where: 'item.id == input.id' }, { type: 'compare', ...other }, pick))).toBe(
    false,
  );
  for (const step of [
    { type: 'join', ...other },
    { type: 'compare', ...other, keep: 'gone' },
    { type: 'set', as: 'url', value: '{{ input.url }}' },
  ])
    expect(choosesHost(flow(step, { type: 'group', by: [{ field: 'url' }] }, pick))).toBe(true);
});
