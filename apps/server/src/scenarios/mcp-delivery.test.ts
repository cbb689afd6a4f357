import { expect, onTestFinished, test } from 'vitest';
import { flowOf, oneStep, respond, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';
import { pick, startMcpServer, text } from '../testing/mcp-servers.ts';

const bridle = await startBridle();
const user = await bridle.account();
const stream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
const retry = { retry: { attempts: 2, seconds: 0 } };

/** Publishes the one tool of a new server as `act`. */
async function serve(run, edit = {}) {
  const mcp = await startMcpServer({ act: { run } });
  const name = `act_${new URL(mcp.url).port}`;
  onTestFinished(mcp.close);
  await user.ok('PUT', `/api/mcp-servers/${name}`, { url: mcp.url });
  await pick(user, name, edit, 'act', name);
  return { mcp, step: (more?) => tool(name, {}, more) };
}

const outcome = async (flow) => user.read((await user.run(flow)).run);

test.each([
  ['the connection drops', ({ response }) => void response.destroy()],
  ['the stream ends with no result', ({ response }) => void stream(response).end(': working\n\n')],
  ['the stream breaks', ({ response }) => void stream(response).write(': working\n\n', () => response.destroy())],
  ['it is only accepted', ({ response }) => void response.writeHead(202).end()],
  ['the reply is not the protocol’s', ({ response }) => void response.end('<html>')],
  ['the stream stays silent', ({ response }) => void stream(response).write(': working\n\n'), { timeout: 1 }],
])('a write’s outcome is unknown when %s, and it is not repeated', async (_, fault, edit = {}) => {
  const { mcp, step } = await serve((_values, exchange) => fault(exchange), edit);
  const run = await outcome(oneStep(step(retry)));
  expect(run).toMatchObject({ status: 'waiting', credits: 1 });
  expect(await user.approvals(run.id)).toMatchObject([{ kind: 'unknown_outcome' }]);
  expect(mcp.calls).toHaveLength(1);
});

test.each([
  ['tool_error', () => ({ ...text('No stock'), isError: true })],
  ['http_error', ({ response }) => void response.writeHead(500).end()],
  ['http_error', ({ response }) => void response.writeHead(404).end()],
])('a write that is answered with a %s is charged, and not repeated', async (code, fault) => {
  const { mcp, step } = await serve((_values, exchange) => fault(exchange));
  expect(await outcome(oneStep(step(retry)))).toMatchObject({ status: 'failed', error: { code }, credits: 1 });
  expect(mcp.calls).toHaveLength(1);
});

test('a call that is refused, or reaches nobody, is free', async () => {
  const { mcp, step } = await serve(() => text('Done'));
  expect(await outcome(oneStep(step({ allow: ['example.com'] })))).toMatchObject({
    error: { code: 'not_allowed' },
    credits: 0,
  });
  await mcp.close();
  expect(await outcome(oneStep(step()))).toMatchObject({ status: 'failed', credits: 0 });
  expect(mcp.calls).toEqual([]);
});

test('a stream that the server closes early is taken up again, and the write is sent once', async () => {
  const { mcp, step } = await serve((_values, { response, id }) => {
    mcp.resumed = { jsonrpc: '2.0', id, result: text('Done') };
    stream(response).end('id: 1\nretry: 1\ndata: \n\n');
  });
  expect(await outcome(oneStep(step()))).toMatchObject({ output: 'Done', credits: 1 });
  expect(mcp.calls).toHaveLength(1);
});

test('a redirect to another origin is not followed', async () => {
  const elsewhere = await startApi();
  const { step } = await serve(
    (_values, { response }) => void response.writeHead(307, { location: elsewhere.url }).end(),
  );
  expect((await outcome(oneStep(step()))).error.detail).toContain('307');
  expect(elsewhere.requests).toEqual([]);
});

test.each(['read', 'write'])('a run has a session of its own, renewed for a %s when it has ended', async (effect) => {
  const { mcp, step } = await serve(
    () => {
      if (mcp.calls.length === 2) mcp.sessions.clear();
      return text('Done');
    },
    { effect },
  );
  const flow = flowOf({ a: step(), b: step(), c: step(), reply: respond('{{ c }}') }, 'start>a a>b b>c c>reply');
  expect(await outcome(flow)).toMatchObject({ output: 'Done', credits: 3 });
  await outcome(oneStep(step()));
  const sessions = mcp.calls.map(({ session }) => session);
  expect(sessions.map((session) => sessions.indexOf(session))).toEqual([0, 0, 2, 3]);
  expect(mcp.methods.filter((method) => method === 'tools/call')).toHaveLength(effect === 'write' ? 4 : 5);
});
