import { equal } from 'node:assert/strict';
import { inRow } from '../flow-shapes.ts';
import type { Case } from '../growth.ts';
import { numbers } from '../probe.ts';

/** Each template comes to half the number of rows. */
const templates: Record<string, string> = {
  'Keeping the rows, of #, whose id is in a list':
    '{{ input.rows | where_exp: "o", "input.ids contains o.id" | size }}',
  'Joining # rows with as many others, by a filter inside a filter': `{{ input.rows | where_exp: "o", "input.others | has_exp: 'c', 'c.id == o.id'" | size }}`,
  'Looking up each of # rows in a `for`':
    '{% assign n = 0 %}{% for o in input.rows %}{% if (input.others | map: "id") contains o.id %}{% assign n = n | plus: 1 %}{% endif %}{% endfor %}{{ n }}',
  'Sorting and adding up # amounts that are text': '{{ input.rows | sort: "amount" | sum: "amount" }}',
};

export const templateCases: Case[] = Object.entries(templates).map(([label, value], index) => ({
  label,
  size: 80,
  async prepare(count, { api, publish }) {
    await publish(`template-${index}`, inRow([], value));
    const ids = numbers(count).map((id) => id * 2);
    const rows = numbers(count).map((id) => ({ id, amount: id % 2 ? '0.75' : '0.25' }));
    const input = { ids, rows, others: ids.map((id) => ({ id })) };
    return async () => equal(Number(await api('POST', `/run/template-${index}`, input)), count / 2);
  },
}));
