import { parseEvents } from './api-user.ts';

export const SHOP = 'https://shop.example';

/** The flow with a website trigger that is on. */
export function withWebsite(flow, settings = {}) {
  const triggers = [{ kind: 'website', id: 'website', enabled: true, origins: [SHOP], ...settings }];
  const nodes = flow.nodes.map((node) =>
    node.kind === 'start' ? { ...node, config: { ...node.config, triggers } } : node,
  );
  return { ...flow, nodes };
}

/** Publishes a flow that the shop's pages may call. */
export function publishForShop(owner, flow) {
  return owner.publish(withWebsite(flow));
}

/** A page of the shop, with a token that `minter` has minted. */
export async function visitorOf(bridle, minter, slug, grant = {}) {
  const minted = await minter.ok('POST', `/api/flows/${slug}/site-tokens`, { conversation: 'visit', ...grant });
  const path = new URL(minted.url).pathname;
  const { request, send } = bridle.withKey(minted.token);
  const post = (body, headers = {}) => request('POST', path, body, { origin: SHOP, ...headers });
  return {
    ...minted,
    path,
    request,
    post,
    say: (message = 'Hello', headers = {}) => post({ message }, headers),
    read: (id) => request('GET', `${path}/${id}`, undefined, { origin: SHOP }),
    /** `meanwhile` is given the run's id as soon as that is known. */
    async stream(meanwhile = async (_id) => {}) {
      const response = await send('POST', path, { message: 'Hello' }, { origin: SHOP, accept: 'text/event-stream' });
      let text = '';
      let id = '';
      for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        if (id) continue;
        id = /"id":"(\w+)"/.exec(text)[1];
        await meanwhile(id);
      }
      const events = parseEvents(text);
      const pieces = events.filter(({ type }) => type === 'text').map((event) => event.text);
      return { id, text, pieces: pieces.join(''), last: events.at(-1) };
    },
  };
}
