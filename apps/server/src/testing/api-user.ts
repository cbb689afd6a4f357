import { expect, vi } from 'vitest';

let flows = 0;

/** Someone who calls the API with a key. `address` is asked each time, since a restarted server has a new one. */
export function apiUser(address, key) {
  const send = (method, path, body?, headers = {}, signal?) =>
    fetch(address() + path, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
      signal,
    });

  async function request(method, path, body?, headers = {}) {
    const response = await send(method, path, body, headers);
    const text = await response.text();
    const isJson = text && response.headers.get('content-type').includes('json');
    const run = response.headers.get('bridle-run');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text, run };
  }

  async function ok(method, path, body?) {
    const answer = await request(method, path, body);
    expect(answer.status, answer.text).toBeLessThan(300);
    return answer.body;
  }

  const user = {
    key,
    send,
    request,
    ok,
    async publish(flow, slug = `flow-${++flows}`) {
      await ok('PUT', `/api/flows/${slug}`, flow);
      await ok('POST', `/api/flows/${slug}/publish`, { acceptFindings: 'It is what the test is about' });
      return slug;
    },
    call: (slug, input = {}, headers = {}) => request('POST', `/run/${slug}`, input, headers),
    /** Publishes a flow and calls it once. */
    run: async (flow, input = {}, headers = {}) => user.call(await user.publish(flow), input, headers),
    read: (id) => ok('GET', `/api/runs/${id}`),
    step: async (id, key) => (await user.read(id)).steps.find((step) => step.key === key),
    until: (id, status) =>
      eventually(async () => {
        const run = await user.read(id);
        expect(run.status).toBe(status);
        return run;
      }),
    approvals: async (id) => (await ok('GET', `/api/approvals?run=${id}`)).items,
    decide: (approval, decision, reason?) => request('POST', `/api/approvals/${approval.id}`, { decision, reason }),
  };
  return user;
}

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 15 });

/** Server-sent events, as `{id, ...data}`. */
export function parseEvents(text) {
  return [...text.matchAll(/(?:id: (\d+)\n)?event: .*\ndata: (.*)\n\n/g)].map(([, id, data]) => ({
    ...JSON.parse(data),
    id: id && Number(id),
  }));
}
