import { startBridle } from '@bridle/server/testing';
import { expect, test } from 'vitest';
import { piped } from '../testing/terminal.ts';

const bridle = await startBridle();
const admin = await bridle.account();
const as = ({ key }, line) => piped(line.split(' '), { env: { BRIDLE_URL: bridle.server.url, BRIDLE_API_KEY: key } });

test('a person is removed only with a choice for each workspace, and a workspace deleted only with --yes', async () => {
  const ann = await bridle.account({ admin: false });
  const { id } = await ann.ok('POST', '/api/workspaces', { name: 'Spare' });
  const asked = await as(admin, `user remove ${ann.email} --delete ${id}`);
  expect([asked.code, asked.stderr]).toEqual([2, expect.stringContaining(`${ann.workspace} "${ann.email}": 3 flows`)]);
  await ann.ok('GET', `/api/workspaces/${id}/contents`);

  expect(
    (await as(admin, `user remove ${ann.email.toUpperCase()} --delete ${id} --hand-to ${admin.email}`)).stdout,
  ).toBe(`Removed ${ann.email}.\nHanded "${ann.email}" to ${admin.email}.\nDeleted "Spare".\n`);
  expect((await ann.request('GET', '/api/flows')).status).toBe(401);

  expect((await as(admin, `workspace delete ${ann.workspace}`)).code).toBe(2);
  expect((await as(admin, 'workspace list')).stdout).toContain(`${ann.workspace}  owner     ${ann.email}\n`);
  expect((await as(admin, `workspace delete ${ann.workspace} --yes`)).stdout).toBe(`Deleted "${ann.email}".\n`);
  expect((await admin.ok('GET', '/api/workspaces')).items).toMatchObject([{ id: admin.workspace }]);
});
