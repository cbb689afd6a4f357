import { expect } from '@playwright/test';
import { makeDocx } from '../../packages/documents/src/testing/make-office.ts';
import { makePdf, tableAt } from '../../packages/documents/src/testing/make-pdf.ts';
import { apiAt } from '../support/account.ts';

/** The readers load their libraries only in a thread and on first use, so each must be tried in the bundle. */
export async function expectDocuments(url: string, key: string): Promise<void> {
  const run = async (tool: string, values: object): Promise<Record<string, unknown>> => {
    const path = `/api/tools/${tool}/test`;
    const { result, error } = await apiAt(url, key)<{ result: Record<string, unknown>; error: unknown }>('POST', path, {
      arguments: values,
    });
    expect(error ?? null).toBeNull();
    return result;
  };
  async function read(body: Uint8Array | string, as: string): Promise<Record<string, unknown>> {
    const headers = { authorization: `Bearer ${key}` };
    const response = await fetch(`${url}/api/files?name=file`, { method: 'POST', headers, body: Buffer.from(body) });
    return run('read_file', { file: await response.json(), as });
  }

  const table = [
    ['Item', 'Code', 'Price'],
    ['Lamp', '01', '10.50'],
    ['Desk', '02', '99.00'],
  ];
  const { rows } = await read(makePdf([tableAt(100, table)]), 'rows');
  expect(rows).toMatchObject([{ Item: 'Lamp', Code: '01' }, { Price: '99.00' }]);
  for (const name of ['a.xlsx', 'a.csv'])
    expect((await run('read_file', { file: await run('write_file', { name, rows }), as: 'rows' })).rows).toEqual(rows);
  const others = [
    makeDocx('<w:p><w:r><w:t>Lamps</w:t></w:r></w:p>'),
    'MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Lamps</p>',
    '<rss><channel><title>Lamps</title></channel></rss>',
  ];
  for (const body of others) expect((await read(body, 'text')).text).toContain('Lamps');
}
