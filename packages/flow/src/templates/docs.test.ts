import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fill } from '../testing/fill-template.ts';

const page = readFileSync(new URL('../../../../docs/templates.md', import.meta.url), 'utf8');

/** The first two cells of each row in the tables that open with this heading. */
function rowsUnder(heading) {
  const tables = page.split('\n\n').filter((block) => block.startsWith(`| ${heading} |`));
  const rows = tables.flatMap((table) => table.split('\n').slice(2));
  expect(rows.length).toBeGreaterThan(5);
  return rows.map((row) =>
    row
      .slice(2, -2)
      .split(' | ', 2)
      .map((cell) => cell.slice(1, -1).replaceAll('\\|', '|')),
  );
}

test('the expressions of docs/templates.md give what it says', () => {
  for (const [expression, result] of rowsUnder('Expression'))
    expect(JSON.stringify(fill(`{{ ${expression} }}`)), expression).toBe(result);
  for (const [expression] of rowsUnder('This fails'))
    expect(() => fill(`{{ ${expression} }}`), expression).toThrow(/cannot be ordered/);
});

test('its templates can be filled', () => {
  const order = { total: 120, lines: [{ price: 100 }, { price: '19.99' }] };
  const input = { name: 'Ann', ids: [1], orders: [{ id: 1, person: '7' }], people: [{ id: 7, name: 'Bo' }] };
  expect([...page.matchAll(/```liquid\n(.*?)\n```/gs)].map(([, source]) => fill(source, { input, order }))).toEqual([
    'Dear Ann, your 2 items come to €119.99.\nDelivery is free.',
    '[{"id":1,"person":"7"}]\nBo\n[{"id":1,"person":"7"}]',
  ]);
});
