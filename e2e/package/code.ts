import { expect } from '@playwright/test';
import { apiAt } from '../support/account.ts';

/** QuickJS and its extensions are files of their own, and what runs inside it is made from the bundle's text. */
export async function expectCode(url: string, key: string): Promise<void> {
  const api = apiAt(url, key);
  const source = `console.log(new Map());
    return [new URL('b', 'https://a.test').href, structuredClone(1.5).toLocaleString('de'), new Decimal(0.1).plus(0.2),
      Buffer.from(crypto.createHash('md5').update('').digest()).toString('hex').slice(0, 4), +new Date(1970, 0, 1, 1), new Set([null])];`;
  const nodes = [
    { id: 'start', kind: 'start', config: {} },
    { id: 'step', kind: 'code', config: { source, timeZone: 'Europe/Berlin' } },
    { id: 'reply', kind: 'respond', config: { value: '{{ step }}' } },
  ];
  const edges = [
    { from: 'start', to: 'step' },
    { from: 'step', to: 'reply' },
  ];
  await api('PUT', '/api/flows/javascript', { format: 1, name: 'JavaScript', nodes, edges });
  await api('POST', '/api/flows/javascript/publish', {});
  expect(await api('POST', '/run/javascript', {})).toEqual(['https://a.test/b', '1,5', 0.3, 'd41d', 0, [null]]);
}
