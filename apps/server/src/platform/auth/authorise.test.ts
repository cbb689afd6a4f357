import { routes } from '@bridle/api';
import { expect, test } from 'vitest';
import { assertPermitted } from './authorise.ts';

const closed = Object.entries(routes).filter(([, { permission }]) => !['public', 'site'].includes(permission));

function openTo(role, { admin = false, key } = {}) {
  const principal = { user: { id: 'person', email: 'a@example.com', admin }, workspace: 'team', role, key };
  return closed.flatMap(([name, route]) => {
    try {
      assertPermitted(principal, route);
      return name;
    } catch (error) {
      expect(error.code, name).toBe('forbidden');
      return [];
    }
  });
}

const without = (names, others) => names.filter((name) => !others.includes(name)).sort();

test('every route asks for a permission that an admin who owns the workspace has', () => {
  expect(openTo('owner', { admin: true })).toEqual(closed.map(([name]) => name));
});

test('an approver reaches only approvals and their own account', () => {
  expect(openTo('approver').sort()).toEqual([
    'GET /api/approvals',
    'GET /api/audit',
    'POST /api/approvals/:id',
    'POST /api/auth/change-password',
  ]);
});

test('a viewer changes nothing, and reads no chat and no webhook’s URL', () => {
  const open = openTo('viewer');
  expect(open.filter((name) => !name.startsWith('GET '))).toEqual(['POST /api/auth/change-password']);
  expect(open.filter((name) => /conversations|downloads|notes|webhooks/.test(name))).toEqual([]);
  expect(open).toEqual(expect.arrayContaining(['GET /api/flows/:slug', 'GET /api/runs/:id']));
});

test('an editor lacks only keys, budgets and approvers', () => {
  expect(without(openTo('owner'), openTo('editor'))).toEqual([
    'DELETE /api/budgets/:scope/:subject',
    'DELETE /api/keys/:id',
    'POST /api/keys',
    'POST /api/keys/:id/rotate',
    'PUT /api/budgets/:scope/:subject',
    'PUT /api/flows/:slug/approvers',
  ]);
});

test('a limited key gains nothing by its maker being an admin', () => {
  const key = { id: 'key', limitedTo: { flowIds: new Set(), toolNames: new Set() } };
  expect(openTo('owner', { key, admin: true })).toEqual(openTo('owner', { key }));
  expect(openTo('owner', { key }).filter((name) => !['read', 'run'].includes(routes[name].permission))).toEqual([]);
});
