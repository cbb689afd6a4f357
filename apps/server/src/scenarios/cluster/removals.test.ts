import { expect, test } from 'vitest';
import { eventually } from '../../testing/api-user.ts';
import { get, oneStep, set } from '../../testing/flows.ts';
import { startApi, startBridle } from '../../testing/harness.ts';

const bridle = await startBridle();
const other = await bridle.addServer();

test('a removal holds on the other server as soon as it is answered, and a run there leaves no row', async () => {
  const [admin, ann] = [await bridle.account(), await bridle.account()];
  const inTeam = other.as(await bridle.member(admin, admin.workspace, 'editor'));
  const flow = await ann.publish(oneStep(set(1)));
  const limited = other.as(await ann.ok('POST', '/api/keys', { name: 'Site', flow }));
  await admin.ok('PUT', `/api/workspaces/${admin.workspace}/members/${ann.email}`, { role: 'viewer' });
  const full = other.as(await bridle.inWorkspace(ann, admin.workspace));
  const statuses = async () =>
    [await limited.call(flow), await full.request('GET', '/api/flows'), await inTeam.request('GET', '/api/flows')].map(
      ({ status }) => status,
    );
  expect(await statuses()).toEqual([200, 200, 200]);
  const dropped = Promise.withResolvers();
  const silent = await startApi((_request, response) => response.on('close', dropped.resolve));
  await other.as(ann).run(oneStep(get(silent.url)), {}, { prefer: 'respond-async' });
  await eventually(() => expect(silent.requests).toHaveLength(1));

  await admin.ok('POST', `/api/accounts/${ann.workspace}/remove`, { workspaces: { [ann.workspace]: 'delete' } });
  expect(await statuses()).toEqual([401, 401, 200]);
  await dropped.promise;
  await bridle.withDatabase((database) =>
    eventually(async () => {
      for (const table of ['runs', 'run_events'])
        expect(await database.selectFrom(table).selectAll().execute()).toEqual([]);
    }),
  );
});
