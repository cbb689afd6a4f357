import { createDatabase, fillAsOf, writeSqlite } from '@bridle/store/testing';
import { expect, inject, test } from 'vitest';
import { createFullKey } from '../../commands/admin.ts';
import { expectToFinish, expectWhole, secretsIn, serve, unpackFixture } from '../../testing/fixture/fixture.ts';
import { shareWorkspace } from '../../testing/shared-workspace.ts';

test.each(['018-retention', '029-tool-history'])(
  'a PostgreSQL database that was left at %s opens whole, and can be shared',
  async (upTo) => {
    const fixture = unpackFixture('0.1.0');
    const { email, key, masterKey, runs } = fixture;
    const place = { ...fixture.place, databaseUrl: await createDatabase(inject('postgres')) };
    writeSqlite(
      place.folder,
      `insert into flow_approvers select owners.id, flow_id from owners, runs where admin = 0 and runs.id = '${runs.waiting}'`,
    );
    await fillAsOf(place.databaseUrl, place.folder, upTo);

    const user = await serve(place, key);
    await expectWhole(fixture, user);
    expect(await secretsIn(place, masterKey, email)).toEqual(fixture.secrets);
    expect((await user.ok('GET', '/api/chat/settings')).memory).toBe(true);
    const other = (await user.ok('GET', '/api/accounts')).items.find(({ admin }) => !admin);
    const approver = user.withKey(await createFullKey(place, other.email));
    expect(await approver.approvals(runs.waiting)).toMatchObject([{ owner: email }]);
    await expectToFinish(user, runs.waiting);
    await (await shareWorkspace(user, place, email))(user, place, masterKey);
  },
);
