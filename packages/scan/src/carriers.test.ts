import { expect, test, vi } from 'vitest';
import { chain, container, get, scan } from './testing/scan-flows.ts';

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
