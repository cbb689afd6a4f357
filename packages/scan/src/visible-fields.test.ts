import { expect, test } from 'vitest';
import { agent, budget, chain, get, respond, scan, set, start } from './testing/scan-flows.ts';

const found = (steps) => scan(chain(steps)).map(({ category }) => category);

test('a visible field is private: a stranger must not choose where it goes', () => {
  const sending = (text) => found({ note: set(text), send: get('https://{{ input.host }}/{{ note }}') });
  expect(sending('{{ customer.plan }}')).toContain('DATA_EXFILTRATION');
  expect(sending('Business')).not.toContain('DATA_EXFILTRATION');
});

test('it is no stranger’s text, and a website may tell it to its own customer', () => {
  expect(found({ helper: agent({ instructions: 'They have {{ customer.plan }}.' }) })).toEqual(
    found({ helper: agent() }),
  );
  const site = start(undefined, { budget, triggers: [{ kind: 'website', id: 'site', enabled: true }] });
  expect(found({ start: site, reply: respond('{{ customer.plan }}') })).toEqual([]);
});
