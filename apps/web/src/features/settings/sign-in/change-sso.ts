import type { Sent, SsoFields } from '@bridle/api';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';

export async function saveSso(body: Sent<'PUT /api/sso', 'body'>): Promise<void> {
  await api.call('PUT /api/sso', { body });
  await refresh('GET /api/sso', 'GET /api/auth/sso');
}

/** Changes the settings as they are now, so that a page that was left open undoes nothing. */
export async function changeSso(changesTo: (settings: SsoFields) => Partial<SsoFields>): Promise<void> {
  const { settings } = await api.call('GET /api/sso');
  if (!settings) throw new Error('Single sign-on was removed meanwhile.');
  await saveSso({ ...settings, ...changesTo(settings) });
}
