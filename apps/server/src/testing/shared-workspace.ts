import { createHmac } from 'node:crypto';
import { openDatabase, Store } from '@bridle/store';
import { expect } from 'vitest';
import { addUser, createFullKey } from '../commands/admin.ts';
import { oneStep, set, tool } from './flows.ts';
import { PASSWORD } from './harness.ts';
import { callTo } from './own-tools.ts';

/**
 * Adds a workspace of three, whose id is no account's, to a served fixture. The result checks that a later server has all of
 * it: roles, keys, what is sealed, who may decide, and whose the chats are.
 */
export async function shareWorkspace(server, place, email) {
  const { id } = await server.ok('POST', '/api/workspaces', { name: 'Team' });
  const keys = [await createFullKey(place, email, id)];
  for (const role of ['editor', 'approver']) {
    await addUser(place, { email: `${role}@example.com`, password: PASSWORD, admin: false, credits: null });
    await server.ok('PUT', `/api/workspaces/${id}/members/${role}@example.com`, { role });
    keys.push(await createFullKey(place, `${role}@example.com`, id));
  }
  const [owner, editor] = keys.map(server.withKey);
  await owner.ok('PUT', '/api/connections/shop', {
    connector: 'mysql',
    url: 'mysql://ann:a-shared-password@db.example/shop',
  });
  await owner.ok('PUT', '/api/secrets/SHOP', { value: 'a shared secret', origins: ['shop.example'] });
  await owner.ok('PUT', '/api/providers/house', { kind: 'anthropic', apiKey: 'a shared key' });
  await owner.ok('PUT', '/api/customers/ann', { fields: { plan: 'Business' } });
  const hooked = oneStep(set('Heard'));
  hooked.nodes[0].config.triggers = [{ kind: 'webhook', id: 'hook', enabled: true, signature: 'github' }];
  await editor.publish(hooked, 'hooked');
  await owner.ok('PUT', '/api/flows/hooked/webhooks/hook/secret', { secret: 'a signing secret' });
  const hook = new URL((await owner.ok('POST', '/api/flows/hooked/webhooks/hook/url')).url).pathname;
  await editor.publish(oneStep(tool('date_time', {}, { approval: 'always' })), 'refund');
  await editor.publish(oneStep(callTo('refund')), 'caller');
  await owner.ok('PUT', '/api/flows/refund/approvers', { approvers: ['approver@example.com'] });
  const limited = (await editor.ok('POST', '/api/keys', { name: 'Shop', flow: 'caller' })).key;
  const { run } = await server.withKey(limited).call('caller');
  await owner.ok('PATCH', `/api/workspaces/${id}`, { onlyOwnersPublish: true });
  await editor.ok('PUT', '/api/chat/settings', { memory: true });
  const chat = await editor.ok('POST', '/api/conversations', { model: 'house/any' });

  return async (later, laterPlace, masterKey) => {
    const [owner, editor, approver] = keys.map(later.withKey);
    const { items: members } = await owner.ok('GET', `/api/workspaces/${id}/members`);
    expect(members.map(({ role }) => role).sort()).toEqual(['approver', 'editor', 'owner']);
    expect((await editor.request('POST', '/api/flows/hooked/publish', {})).status).toBe(403);
    expect((await owner.ok('GET', '/api/flows/hooked/versions')).items).toMatchObject([{ by: 'editor@example.com' }]);
    const signature = `sha256=${createHmac('sha256', 'a signing secret').update('{}').digest('hex')}`;
    expect(
      (await later.stranger.request('POST', hook, '{}', { 'x-hub-signature-256': signature })).status,
    ).toBeLessThan(300);

    expect(await editor.approvals(run)).toEqual([]);
    await approver.decide((await approver.approvals(run))[0], 'approve');
    await later.withKey(limited).until(run, 'succeeded');

    const chatsOf = async (user) => [
      (await user.ok('GET', '/api/conversations')).items,
      (await user.ok('GET', '/api/chat/settings')).memory,
    ];
    expect([await chatsOf(editor), await chatsOf(owner)]).toMatchObject([
      [[chat], true],
      [[], false],
    ]);

    const database = await openDatabase(laterPlace);
    const { secrets, providers, customers, connections } = new Store(database, undefined, masterKey).of(id);
    const opened = Promise.all([
      secrets.open(),
      providers.open('house'),
      customers.open('ann'),
      connections.open('shop'),
    ]);
    const [secret, { apiKey }, { fields }, { credentials }] = await opened.finally(() => database.destroy());
    expect(credentials).toEqual({ password: 'a-shared-password' });
    expect([secret.get('SHOP').value, apiKey, fields.plan]).toEqual(['a shared secret', 'a shared key', 'Business']);
  };
}
