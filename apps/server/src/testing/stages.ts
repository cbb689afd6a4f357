import { expect } from 'vitest';

/** One person with two empty workspaces, a full key in each, and ways to promote between them. */
export async function stages(bridle) {
  const person = await bridle.account({ admin: false });
  const workspace = async (name) =>
    bridle.inWorkspace(person, (await person.ok('POST', '/api/workspaces', { name })).id);
  const [staging, production] = [await workspace('Staging'), await workspace('Production')];
  return { staging, production, ...promoter(staging, production) };
}

export function promoter(source, target) {
  const send = (path, flows, options = {}) =>
    target.request('POST', path, { flows: [flows].flat(), ...options }, { 'bridle-source-key': source.key });
  const answered = (path) => async (flows, options?) => {
    const { status, body, text } = await send(path, flows, options);
    expect(status, text).toBe(200);
    return body;
  };
  return {
    preview: answered('/api/promotion-previews'),
    promote: answered('/api/promotions'),
    async refusal(flows, options?) {
      const { status, body } = await send('/api/promotions', flows, options);
      expect(status).toBeGreaterThan(399);
      return body;
    },
  };
}
