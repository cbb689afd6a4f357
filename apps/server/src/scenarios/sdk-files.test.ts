import { Bridle } from '@bridle/sdk';
import { expect, test } from 'vitest';
import { noise, PDF, PNG } from '../testing/files.ts';
import { flowOf, respond } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const bridle = await startBridle({ BRIDLE_LIMITS: 'fileBytes=1000' });
const user = await bridle.account();
const bytesOf = async (file) => Buffer.from(await file.arrayBuffer());

/** A client with a key for one flow, which has this respond node. */
async function clientOf(reply) {
  const slug = await user.publish(flowOf({ reply }, 'start>reply'));
  const { key: apiKey } = await user.ok('POST', '/api/keys', { name: 'App', flow: slug });
  return { slug, client: new Bridle({ url: bridle.server.url, apiKey }) };
}

test('files anywhere in the input are uploaded, and repeating the call repeats no run', async () => {
  const { slug, client } = await clientOf(respond('{{ input }}'));
  const scan = new File([PDF], 'März (1).pdf');
  const input = Object.freeze({ scan, deep: [{ png: PNG }, scan], at: new Date(0), empty: new Blob([]) });
  const options = { idempotencyKey: 'once', customer: 'ann' };
  const { run, output } = await client.run(slug, input, options);
  expect(output).toMatchObject({
    scan: { name: scan.name, type: 'application/pdf' },
    deep: [{ png: { type: 'image/png' } }, output.scan],
    at: '1970-01-01T00:00:00.000Z',
    empty: { bytes: 0 },
  });
  expect(await bytesOf(await client.download(output.deep[0].png))).toEqual(PNG);
  expect((await client.download(output.scan.file)).name).toBe(scan.name);
  expect((await client.run(slug, input, options)).run).toBe(run);
  await expect(client.run(slug, noise(2 ** 23))).rejects.toMatchObject({ status: 413, code: 'file_too_large' });
  await expect(client.upload('a.pdf')).rejects.toThrow('openAsBlob');
});

test('a file or a bare text is the output, of run and of wait', async () => {
  async function outputs(reply, input) {
    const { slug, client } = await clientOf(reply);
    const { run, output } = await client.run(slug, input);
    return [output, (await client.wait(run)).output];
  }
  for (const file of await outputs(respond('{{ input }}'), new File(['{"a":1}'], 'é.json')))
    expect([file.name, file.type, await file.text()]).toEqual(['é.json', 'application/json', '{"a":1}']);
  const bare = (type, status = 200) => ({ kind: 'respond', config: { value: '{{ input }}', type, status } });
  expect(await outputs(bare('text/csv'), '\uFEFFa,b')).toEqual(['\uFEFFa,b', '\uFEFFa,b']);
  expect(await outputs(bare('application/json'), '{"a"')).toEqual(['{"a"', '{"a"']);
  await expect(outputs(bare('text/plain', 503), 'Later')).rejects.toMatchObject({ status: 503, output: 'Later' });
});
