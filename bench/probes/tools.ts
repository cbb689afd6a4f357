import { ok } from 'node:assert/strict';
import { join } from 'node:path';
import { type RequestHandler, startServer } from '../../packages/egress/src/testing/start-server.ts';
import { startSmtpServer } from '../../packages/tools/src/testing/smtp-server.ts';
import { inRow } from './flow-shapes.ts';
import { type Case, post, prose, timeGrowth } from './growth.ts';
import { numbers, type Probe, startSubject } from './probe.ts';

const CERTIFICATE = join(import.meta.dirname, '../../packages/egress/src/testing/loopback.pem');
const CJK = '包裹九点离开了仓库。现在到哪里了？荷物は九時に倉庫を出ました。';

function records(count: number): object[] {
  return numbers(count).map((id) => ({
    id,
    title: `Parcel ${id}`,
    url: `https://example.com/${id}`,
    description: prose(60),
  }));
}

/** `/page/N` has N paragraphs, `/records/N` N records, and `/search?q=N` N results. */
const site: RequestHandler = ({ url }, response) => {
  const count = Number(/\d+/.exec(url));
  const paragraphs = numbers(count).map((id) => `<p>${prose(200)} <a href="/${id}">Parcel ${id}</a></p>`);
  if (url.startsWith('/page'))
    response.setHeader('content-type', 'text/html').end(`<title>News</title><article>${paragraphs.join('')}</article>`);
  else response.setHeader('content-type', 'application/json').end(JSON.stringify({ web: { results: records(count) } }));
};

/** An MCP server with one tool, which answers with its argument. */
const remoteEcho: RequestHandler = ({ body }, response) => {
  const { id, method, params } = JSON.parse(body || '{}');
  if (id === undefined) return response.writeHead(body ? 202 : 405).end();
  const inputSchema = { type: 'object', properties: { words: { type: 'string' } }, required: ['words'] };
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'echo', version: '1' },
    },
    'tools/list': { tools: [{ name: 'echo', description: 'Echoes its words.', inputSchema }] },
    'tools/call': { content: [{ type: 'text', text: params?.arguments?.words }] },
    ping: {},
  };
  const outcome =
    method in results ? { result: results[method] } : { error: { code: -32601, message: 'No such method' } };
  return response.setHeader('content-type', 'application/json').end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
};

/** A flow whose one step calls a tool with the run's input. Its output must hold `expected`. */
function step(tool: string, what: string, size: number, values: (size: number) => object, expected: string): Case {
  return {
    label: `\`${tool}\`, ${what}`,
    size,
    async prepare(size, subject) {
      const { url, ...input } = values(size) as { url?: string };
      const given = { url, ...Object.fromEntries(Object.keys(input).map((name) => [name, `{{ input.${name} }}`])) };
      const flow = inRow([{ id: 'call', kind: 'tool', config: { tool, with: given } }], '{{ call }}');
      await subject.api('PUT', '/api/flows/call', { format: 1, name: tool, ...flow });
      await subject.api('POST', '/api/flows/call/publish', { acceptFindings: 'Only the benchmark calls it.' });
      return async () => {
        let answer = await post(subject, '/run/call', input);
        if (answer.includes('"status":"waiting"')) {
          const { items } = await subject.api<{ items: { id: string; run: string }[] }>('GET', '/api/approvals');
          await subject.api('POST', `/api/approvals/${items[0]?.id}`, { decision: 'approve' });
          const { product, account } = subject;
          const headers = { authorization: `Bearer ${account.key}` };
          answer = await (await fetch(`${product.url}/api/runs/${items[0]?.run}/events`, { headers })).text();
        }
        ok(answer.includes(expected), `${tool} gave ${answer.slice(-500)}`);
      };
    },
  };
}

function casesFor(url: string): Case[] {
  const page = (count: number): object => ({ url: `${url}/page/${count}` });
  const posted = (count: number): object => ({
    method: 'POST',
    url: `${url}/records/${count}`,
    body: { items: records(count) },
  });
  const mail = (size: number): object => ({ to: 'ada@example.com', subject: 'Your parcel', text: prose(size) });
  return [
    step('http_request', '# records each way', 50, posted, 'Parcel 49'),
    step(
      'api_call',
      'approved, # records each way',
      50,
      (size) => ({ ...posted(size), headers: {}, params: {} }),
      '"status":200',
    ),
    step('web_scrape', '# paragraphs', 20, page, 'Parcel 19'),
    step('web_fetch', '# paragraphs', 20, page, 'Parcel 19'),
    step('read_page', '# paragraphs', 20, page, 'Parcel 19'),
    step('web_search', '# results', 5, (count) => ({ query: String(count) }), 'Parcel 4'),
    step('json_parse', '# records', 50, (count) => ({ text: JSON.stringify(records(count)) }), '"id":49'),
    step('json_stringify', '# records', 50, (count) => ({ value: records(count), indent: 2 }), '\\"id\\": 49'),
    step('text_split', '# characters', 10_000, (size) => ({ text: prose(size), overlap: 100 }), '","'),
    step(
      'text_split',
      '# characters of Chinese and Japanese',
      10_000,
      (size) => ({ text: prose(size, CJK), overlap: 100 }),
      '","',
    ),
    step(
      'text_split',
      '# such characters with no punctuation',
      10_000,
      (size) => ({ text: prose(size, CJK.replace(/\p{P}/gu, '')) }),
      '","',
    ),
    step('text_join', '# parts', 500, (count) => ({ parts: numbers(count).map(String), separator: '+' }), '498+499'),
    step('send_email', '# characters, to a server that greets after 100 ms', 5000, mail, 'messageId'),
    step(
      'date_time',
      'a format of # fields',
      1,
      (count) => ({ at: '2030-01-31', timezone: 'Asia/Tokyo', format: 'y '.repeat(count) }),
      '"formatted":"2030',
    ),
    step('delay', '# ms', 1, (size) => ({ seconds: size / 1000 }), '{}'),
    step(
      'create_download',
      'approved, # bytes of CSV',
      900,
      (size) => ({ name: 'a.csv', content: prose(size, 'Ada,12,=1+1\n') }),
      '/api/downloads/',
    ),
    step('remember_memory', 'approved, # characters', 10, (size) => ({ text: prose(size) }), '"status":"succeeded"'),
    step('remote_echo', 'on an MCP server, # characters each way', 5000, (size) => ({ words: prose(size) }), 'depot'),
  ];
}

/** Each built-in tool and a remote MCP tool, as the one step of a published flow, against servers on loopback. */
export const tools: Probe = async ({ folder, standInUrl }) => {
  await using stack = new AsyncDisposableStack();
  const kept = <Server extends { close(): Promise<void> }>(server: Server): Server =>
    stack.adopt(server, () => server.close());
  const web = kept(await startServer(site, { tls: true }));
  const smtp = kept(await startSmtpServer());
  const mcp = kept(await startServer(remoteEcho));
  const subject = await startSubject(join(folder, 'with-services'), standInUrl, {
    BRIDLE_ALLOW_HOSTS: `${web.host},${mcp.host}`,
    NODE_EXTRA_CA_CERTS: CERTIFICATE,
    BRIDLE_SMTP_URL: smtp.url,
    BRIDLE_MAIL_FROM: 'shop@example.com',
    BRAVE_API_KEY: 'the-stand-in-takes-any-key',
    BRAVE_API_URL: `${web.url}/search`,
  });
  stack.defer(async () => void (await subject.product.stop()));
  const { api } = subject;
  await api('PUT', '/api/chat/settings', { memory: true });
  await api('PUT', '/api/mcp-servers/remote', { url: `${mcp.url}/mcp` });
  await api('POST', '/api/tools/remote_echo/import', { server: 'remote', tool: 'echo' });
  await api('POST', '/api/tools/remote_echo/review', {});
  await api('POST', '/api/tools/remote_echo/publish', {});
  return await timeGrowth(subject, casesFor(web.url));
};
