import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { download, noise, PDF, PNG, storedFiles, upload } from '../testing/files.ts';
import { flowOf, respond, start } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';
import { pick, startMcpServer, takes } from '../testing/mcp-servers.ts';
import { reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const ann = await bridle.account();
const FILE = { type: 'object', format: 'file' };
const [pdf, png] = [await upload(ann, 'März "1".pdf', PDF), await upload(ann, 'dot.png', PNG)];
const tryTool = (name, given, more = {}) => ann.ok('POST', `/api/tools/${name}/test`, { arguments: given, ...more });

describe('an API tool', () => {
  test('sends files as a form’s parts, and as the body', async () => {
    const api = await startApi();
    await reviewTool(ann, 'form', { curl: `curl ${api.url}/up -F doc=@a.bin -F title=Tax -F 'more[]=@b.bin'` });
    const given = { doc: pdf, more: [png, pdf] };
    const tested = await tryTool('form', { ...given, title: 'Rent' });
    expect(tested.request.body).toContain('doc: (the file März "1".pdf, 45 bytes)\ntitle: Rent');
    await tryTool('form', given, { asImported: true });
    for (const [index, title] of ['Rent', 'Tax'].entries()) {
      const { bytes, headers } = api.requests[index];
      const parts = [...(await new Response(bytes, { headers }).formData())];
      const read = async ([name, part]) => [name, part.name ?? part, part.type, await part.bytes?.()];
      expect(await Array.fromAsync(parts, read)).toEqual([
        ['doc', pdf.name, 'application/pdf', new Uint8Array(PDF)],
        ['title', title, undefined, undefined],
        ['more[]', 'dot.png', 'image/png', new Uint8Array(PNG)],
        ['more[]', pdf.name, 'application/pdf', new Uint8Array(PDF)],
      ]);
    }

    await reviewTool(ann, 'put', { curl: `curl -T a.bin ${api.url}/up` });
    await tryTool('put', { file: png });
    expect(api.requests[2]).toMatchObject({ method: 'PUT', bytes: PNG, headers: { 'content-type': 'image/png' } });
  });

  test('sends nothing for a file that is unknown, or would go as JSON', async () => {
    const api = await startApi();
    await reviewTool(ann, 'bare', { curl: `curl --data-binary @a.bin ${api.url}` });
    const unknown = { ...png, file: `file_${'0'.repeat(32)}` };
    expect(await tryTool('bare', { file: unknown })).toMatchObject({ error: { code: 'unknown_file' }, credits: 0 });
    const requestBody = { content: { 'application/json': { schema: { type: 'object' } } } };
    const openapi = { openapi: '3.1.0', servers: [{ url: api.url }], paths: { '/': { post: { requestBody } } } };
    await reviewTool(ann, 'loose', { openapi: JSON.stringify(openapi), operation: 'POST /' });
    expect((await tryTool('loose', { body: { scan: png } })).error.detail).toContain('| base64');
    expect(api.requests).toEqual([]);
  });
});

describe('Python', () => {
  const run = (source, given = {}) => tryTool('code', given, { unsaved: { kind: 'python', source } });

  test('takes files as bytes, and returns bytes as files, at any depth', async () => {
    const source = `from bridle import File
def run(one: bytes, many: list[dict | bytearray], about: dict, spare: bytes | None = b"", text: bytes | str = ""):
    assert type(many[0]) is bytearray and many[1] == {"a": 1} and isinstance(one, bytes)
    return {"same": one, "in": [(many[0],), File("é,b", "rows.csv"), spare], "facts": [one.name, about["name"], text]}`;
    const { result, error } = await run(source, { one: pdf, many: [png, { a: 1 }], about: png, text: 'plain' });
    expect(error).toBeNull();
    expect(result).toMatchObject({
      same: { name: pdf.name, type: 'application/pdf' },
      in: [[{ name: 'file.png', type: 'image/png' }], { name: 'rows.csv', type: 'text/csv' }, { bytes: 0 }],
      facts: [pdf.name, 'dot.png', 'plain'],
    });
    const files = [result.same, result.in[0][0], result.in[1]];
    expect(await Array.fromAsync(files, (file) => download(ann, file))).toEqual([PDF, PNG, Buffer.from('é,b')]);
  });

  test('passes files up to its limit, and names the limit past it', async () => {
    const bytes = noise(32 * 2 ** 20);
    const large = await upload(ann, 'large.bin', bytes);
    const source = 'def run(files: list[bytes], extra: int = 0): return [files[0][::-1], *[b"x"] * extra]';
    const { result } = await run(source, { files: [large] });
    expect((await download(ann, result[0])).equals(bytes.reverse())).toBe(true);
    expect(await run(source, { files: [large, png] })).toMatchObject({ error: { code: 'file_too_large' }, credits: 0 });
    expect((await run(source, { files: [large], extra: 1 })).error.detail).toContain('limit of 32 MB');
    expect((await run(source, { files: [png], extra: 100 })).error.detail).toContain('limit of 100 files');
  });
});

describe('MCP', () => {
  async function connect() {
    const client = new Client({ name: 'test', version: '1' });
    const requestInit = { headers: { authorization: `Bearer ${ann.key}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', bridle.server.url), { requestInit }));
    onTestFinished(() => client.close());
    return client;
  }

  test('a result’s bytes are files', async () => {
    const content = [
      { type: 'image', mimeType: 'image/png', data: PNG.toString('base64') },
      { type: 'resource', resource: { uri: 'file:///out/M%C3%A4rz.pdf', blob: PDF.toString('base64') } },
      { type: 'resource', resource: { uri: 'a:b', mimeType: 'text/csv', blob: btoa('a,b') } },
    ];
    const mcp = await startMcpServer({ shot: { inputSchema: takes({ of: {} }, []), run: () => ({ content }) } });
    onTestFinished(mcp.close);
    await ann.ok('PUT', '/api/mcp-servers/remote', { url: mcp.url });
    await pick(ann, 'shot');
    const { attachments } = (await tryTool('shot', {})).result;
    expect(attachments).toMatchObject([{ type: 'image/png' }, { name: 'März.pdf' }, { text: 'a,b' }]);
    expect([await download(ann, attachments[0]), await download(ann, attachments[1])]).toEqual([PNG, PDF]);
    expect((await tryTool('shot', { of: png })).error.detail).toContain('cannot hold the file');
  });

  test('a served flow takes files written out or uploaded, and answers with their content', async () => {
    const echo = (input) => flowOf({ start: start(input), reply: respond('{{ input }}') }, 'start>reply');
    await ann.publish(echo(FILE), 'one');
    await ann.publish(
      echo({ properties: { all: { items: { $ref: '#/$defs/file' } } }, $defs: { file: FILE } }),
      'many',
    );
    const client = await connect();
    const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === 'one');
    expect(Object.keys(inputSchema.properties.input.properties)).toEqual(['name', 'type', 'text', 'base64']);

    const large = await upload(ann, 'large.bin', noise(5 * 2 ** 20));
    const all = [{ name: 'a.png', base64: PNG.toString('base64') }, { name: 'a.csv', text: 'é,b' }, pdf, large];
    const forged = { ...png, file: `file_${'0'.repeat(32)}` };
    const { content } = await client.callTool({ name: 'many', arguments: { all: [...all, forged] } });
    expect(content.slice(1)).toMatchObject([
      { type: 'image', mimeType: 'image/png', data: PNG.toString('base64') },
      { type: 'resource', resource: { mimeType: 'text/csv', text: 'é,b' } },
      { type: 'resource', resource: { blob: PDF.toString('base64') } },
      { type: 'resource_link', uri: `${bridle.server.url}/api/files/${large.file}` },
    ]);

    const before = await storedFiles(bridle);
    const refused = await client.callTool({ name: 'many', arguments: { all: [all[1], { name: 'b', base64: 'a,b' }] } });
    expect(refused.structuredContent.error.detail).toBe('The file "b" has base64 that is not valid.');
    expect(await storedFiles(bridle)).toEqual(before);
  });

  test('an offered API tool takes a file, and shows no bytes that a secret brought', async () => {
    const api = await startApi((_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end(PNG));
    const curl = `curl ${api.url}/draw -T a.txt -H 'Authorization: Bearer sk_live_0123456789abcdefghij'`;
    await reviewTool(ann, 'draw', { curl }, { effect: 'read' });
    await ann.ok('POST', '/api/tools/draw/publish');
    await ann.ok('PUT', '/api/tools/draw/mcp', { offered: true });
    const client = await connect();
    const result = await client.callTool({ name: '_api_draw', arguments: { file: { name: 'a.txt', text: 'hi' } } });
    expect(api.requests, JSON.stringify(result)).toMatchObject([{ body: 'hi' }]);
    expect(result).toMatchObject({ content: [{ type: 'text' }], structuredContent: { type: 'image/png' } });
  });
});
