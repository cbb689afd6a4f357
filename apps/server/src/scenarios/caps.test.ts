import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { race, succeeded } from '../testing/budgets.ts';
import { capsOf, entriesOf } from '../testing/caps.ts';
import { flowOf, get, oneStep, tool } from '../testing/flows.ts';
import { json, onPostgres, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const admin = await bridle.account();
/** On PostgreSQL, the admin uses another process than the one that spends. */
const asAdmin = onPostgres ? (await bridle.addServer()).as(admin) : admin;
const member = (credits = null) => bridle.account({ admin: false, credits });
const setCap = (user, credits) => asAdmin.ok('PUT', capsOf(user, '/cap'), { credits });
const grant = (user, credits) => asAdmin.ok('POST', capsOf(user, '/grants'), { credits });
const takeBack = (user, { id }) => asAdmin.request('POST', capsOf(user, `/grants/${id}/take-back`));

/** Gives a way to try some calls of one credit at once, which says how many were made. */
async function spender(user) {
  const slug = await user.publish(oneStep(tool('date_time', {})));
  return async (calls) => succeeded(await race(calls, () => user.call(slug)));
}

test('a cap is set, lowered and lifted, and the workspace’s owners read who did it', async () => {
  const user = await member();
  const spend = await spender(user);
  expect(await spend(3)).toBe(3);
  expect(await setCap(user, 10)).toMatchObject({ cap: 10, spent: 3, balance: 7 });
  expect(await spend(2)).toBe(2);
  await setCap(user, 7);
  await setCap(user, 7);
  expect(await spend(9)).toBe(2);
  expect((await user.run(oneStep(tool('date_time', {})))).body.detail).toMatch(
    /An admin of the server can raise or lift/,
  );
  expect(await setCap(user, 1)).toMatchObject({ cap: 7, spent: 7, balance: 0 });
  for (const _ of [1, 2]) await asAdmin.ok('DELETE', capsOf(user, '/cap'));
  expect(await spend(9)).toBe(9);
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: null, spent: 16 });
  expect(await entriesOf(user, 'credits')).toEqual([
    `${admin.email} credits.cap_set: From no cap to 10, for a balance of 7`,
    `${admin.email} credits.cap_set: From 10 to 7, for a balance of 2`,
    `${admin.email} credits.cap_lifted: It was 7`,
  ]);
});

test('a new cap holds for runs under way, and counts the calls that they have just sent', async () => {
  const user = await member();
  const held = [];
  const api = await startApi(({ url }, response) => (url === '/first' ? held.push(response) : json(response, {})));
  const nodes = { first: get(`${api.url}/first`), second: get(`${api.url}/second`) };
  const slug = await user.publish(flowOf(nodes, 'start>first first>second'));
  const statuses = race(6, () => user.call(slug));
  await eventually(() => expect(held).toHaveLength(6));
  expect(await setCap(user, 8)).toMatchObject({ spent: 6, balance: 2 });
  for (const response of held) json(response, {});
  expect([(await statuses).sort(), api.requests.length]).toEqual([[200, 200, 402, 402, 402, 402], 8]);
});

test('while a cap changes under load, no commit fails, the ledger is true, and nothing passes a cap of 0', async () => {
  const user = await member();
  const api = await startApi();
  const slug = await user.publish(flowOf({ a: get(api.url), b: get(api.url) }, 'start>a a>b'));
  const seen = new Set();
  let isOver = false;
  const callers = Array.from({ length: 8 }, async () => {
    while (!isOver) seen.add((await user.call(slug)).status);
  });
  let cap = 0;
  for (let round = 0; round < 4; round++) {
    const sent = api.requests.length;
    await asAdmin.ok('DELETE', capsOf(user, '/cap'));
    await eventually(() => expect(api.requests.length).toBeGreaterThan(sent + 20));
    ({ cap } = await setCap(user, 0));
    expect((await user.call(slug)).status).toBe(402);
  }
  isOver = true;
  await Promise.all(callers);
  expect([...seen].filter((status) => status !== 200 && status !== 402)).toEqual([]);
  expect(await user.ok('GET', '/api/credits')).toEqual({ balance: 0, spent: api.requests.length });
  expect(cap).toBe(api.requests.length);
  const ledger = (await user.request('GET', '/api/credits/ledger.csv')).text;
  expect(ledger.trim().split('\n')).toHaveLength(1 + api.requests.length);
});

test('a grant is taken back once, as far as it is not spent, and the ledger stays', async () => {
  const [user, other] = [await member(1), await member(1)];
  const spend = await spender(user);
  await asAdmin.ok('POST', `/api/accounts/${user.workspace}/grants`, { credits: 5 });
  const large = await grant(user, 100);
  expect(await spend(3)).toBe(3);
  const ledger = await user.ok('GET', '/api/credits/ledger');

  expect((await takeBack(other, large)).status).toBe(404);
  const tries = await Promise.all([1, 2, 3].map(() => takeBack(user, large)));
  expect(tries.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  const { items, next } = await asAdmin.ok('GET', capsOf(user, '/grants?limit=1'));
  expect(items).toMatchObject([{ credits: 100, by: admin.email, takenBack: { credits: 100, by: admin.email } }]);
  const [small] = (await asAdmin.ok('GET', capsOf(user, `/grants?cursor=${next}`))).items;
  expect((await takeBack(user, small)).body).toMatchObject({ credits: 5, takenBack: { credits: 3 }, balance: 0 });

  expect(await spend(1)).toBe(0);
  expect(await user.ok('GET', '/api/credits/ledger')).toEqual(ledger);
  expect((await entriesOf(user, 'credits')).at(-1)).toBe(
    `${admin.email} credits.taken_back: 3 of a grant of 5, for a balance of 0`,
  );

  const kept = await grant(user, 2);
  await asAdmin.ok('DELETE', capsOf(user, '/cap'));
  expect((await takeBack(user, kept)).body.detail).toBe('This workspace has no cap, so there is nothing to take back.');
  expect((await takeBack(user, { id: 'x' })).status).toBe(404);
});

test('after any changes, a workspace can spend exactly its balance', async () => {
  const action = fc.tuple(fc.constantFrom('cap', 'lift', 'grant', 'take', 'spend'), fc.integer({ min: 1, max: 6 }));
  const property = fc.asyncProperty(fc.array(action, { minLength: 12, maxLength: 12 }), async (actions) => {
    const user = await member(2);
    const spend = await spender(user);
    const grants = [];
    let [balance, spent] = [2, 0];
    for (const [kind, amount] of actions) {
      if (kind === 'spend') {
        const made = Math.min(amount, balance);
        expect(await spend(amount)).toBe(made);
        [balance, spent] = [balance - made, spent + made];
      } else if (kind === 'cap') {
        await setCap(user, 2 * amount);
        balance = Math.max(0, 2 * amount - spent);
      } else if (kind === 'lift') {
        await asAdmin.ok('DELETE', capsOf(user, '/cap'));
        balance = Infinity;
      } else if (balance < Infinity && kind === 'grant') {
        grants.push(await grant(user, amount));
        balance += amount;
      } else if (balance < Infinity && grants.length > 0) {
        await takeBack(user, grants[0]);
        balance = Math.max(0, balance - grants.shift().credits);
      }
      expect(await user.ok('GET', '/api/credits')).toEqual({ balance: balance < Infinity ? balance : null, spent });
    }
  });
  await fc.assert(property, { seed: 33, numRuns: 4 });
});

test('a workspace that is made after a cap was set begins with no credits', async () => {
  const user = await member();
  const balanceOfNew = async () => {
    const { id } = await user.ok('POST', '/api/workspaces', { name: 'Another' });
    return (await asAdmin.ok('GET', capsOf({ workspace: id }))).balance;
  };
  expect(await balanceOfNew()).toBe(null);
  await setCap(user, 5);
  expect(await balanceOfNew()).toBe(0);
});

test('an admin searches and pages all workspaces, and reads none of their contents', async () => {
  const user = await member();
  const ids = [];
  for (const name of ['Zoo b', 'zoo A', 'Zoo b', 'Zoo 100%'])
    ids.push((await user.ok('POST', '/api/workspaces', { name })).id);
  await bridle.member(user, ids[1], 'editor');
  const find = (query) => asAdmin.ok('GET', `/api/admin/workspaces?${new URLSearchParams(query)}`);

  const first = await find({ q: ' ZOO ', limit: 3 });
  const rest = await find({ q: 'zoo', cursor: first.next });
  const found = [...first.items, ...rest.items];
  expect([found.map(({ id }) => id), rest.next]).toEqual([[ids[3], ids[1], ...[ids[0], ids[2]].sort()], null]);
  const nothing = { cap: null, spent: 0, balance: null, providers: [] };
  expect(found[1]).toEqual({ id: ids[1], name: 'zoo A', owners: [user.email], members: 2, ...nothing });
  for (const [q, count] of [
    [user.email, 5],
    ['%', 1],
    [ids[0], 1],
    ['none such', 0],
  ])
    expect((await find({ q })).items, q).toHaveLength(count);

  for (const [method, path, body, status] of [
    ['GET', '/api/admin/workspaces?cursor=x', undefined, 422],
    ['PUT', capsOf({ workspace: 'wsp_none' }, '/cap'), { credits: 1 }, 404],
    ...[-1, 1.5, '5', null, 1e13].map((credits) => ['PUT', capsOf(user, '/cap'), { credits }, 422]),
  ])
    expect((await asAdmin.request(method, path, body)).status, path).toBe(status);
});
