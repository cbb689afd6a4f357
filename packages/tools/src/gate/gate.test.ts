import { BridleError, bindTool, builtInTools } from '@bridle/flow';
import { expect, test } from 'vitest';
import { withNeeds } from '../tool-behaviour.ts';
import { openGate } from './gate.ts';
import { noVaultUses } from './vault-uses.ts';

const SECRET = 'Zq8vN2xLw5Tb7Rk1';
const MARKER = '[redacted:secrets.TOKEN]';

/** Calls a tool that reaches no host, as one for tables would, in a run that has a secret. */
function call(behaviour, more = {}, values = {}) {
  const spec = { ...builtInTools.delay, parameters: { type: 'object' }, custom: { definition: {} }, ...more };
  expect(spec.reaches).toBeUndefined();
  const check = { template: (compile) => compile(), error: (code) => expect.unreachable(code) };
  const binding = bindTool(spec, { with: values, accept: [] }, check);
  const services = {
    vault: { secrets: async () => new Map([['TOKEN', { value: SECRET, origins: [] }]]) },
    accessTokens: {},
    behaviourOf: () => behaviour,
    hold() {},
  };
  const gate = openGate(services, { owner: 'usr_a', runId: 'run_a', uses: { ...noVaultUses, secrets: ['TOKEN'] } });
  return gate(binding, {
    state: { key: 'rows' },
    scope: { values: {}, now: 5 },
    signal: new AbortController().signal,
    record() {},
    charge: async (_credits, record) => record(),
  });
}

test.each([1, 20_000])('a result of %i rows is redacted, unless its tool is pure', async (length) => {
  const rowsOf = (token) => Array.from({ length }, () => ({ token }));
  const rows = rowsOf(SECRET);
  expect(await call(() => () => rows)).toEqual(rowsOf(MARKER));
  expect(await call(() => () => rows, { isPure: true })).toBe(rows);
});

test('an error is redacted, with its body', async () => {
  const data = { query: SECRET, body: { token: SECRET } };
  const failing = () => () => Promise.reject(new BridleError('failed', `No ${SECRET}.`, { data }));
  await expect(call(failing)).rejects.toMatchObject({
    message: `No ${MARKER}.`,
    data: { query: MARKER, body: { token: MARKER } },
  });
});

test('a marker is not written in the place of its value', async () => {
  const write = call(() => () => null, { effect: () => 'write' }, { token: MARKER });
  await expect(write).rejects.toMatchObject({ code: 'redacted_argument' });
});

test('a tool is handed the needs that it declares, and no others', async () => {
  const handed = (needs) => call(withNeeds(needs, (_values, context) => () => Object.keys(context)));
  const always = ['owner', 'effect', 'signal', 'redact'];
  expect(await handed([])).toEqual(always);
  expect(await handed(['clock', 'downloads'])).toEqual([...always, 'now', 'sleep', 'saveDownload']);
});
