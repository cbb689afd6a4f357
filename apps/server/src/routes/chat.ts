import { BridleError } from '@bridle/flow';
import type { ChatSettings, chatRoutes, Surface } from '@bridle/flow/api';
import { eraseRuns } from '../calls/erase-runs.ts';
import { readRun } from '../calls/run-view.ts';
import { chatTools } from '../chat/chat-tools.ts';
import { defaultModel } from '../chat/default-model.ts';
import { listConversations } from '../chat/list-conversations.ts';
import { statelessChat } from '../chat/stateless-chat.ts';
import { lastTurn, resumeTurn, sendMessage, stopTurn } from '../chat/turns.ts';
import type { Handlers } from '../http/handler.ts';
import type { Services } from '../services/services.ts';

async function settingsOf({ store, search }: Services, owner: string): Promise<ChatSettings> {
  return { memory: await store.of(owner).keepsakes.isMemoryOn(), search: await search.source() };
}

async function checkTools(
  services: Services,
  owner: string,
  surface: Surface,
  wanted: readonly string[],
): Promise<void> {
  const known = (await chatTools(services, owner, surface)).map(({ name }) => name);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown)
    throw new BridleError('invalid_request', `tools: A chat cannot use "${unknown}". It can use ${known.join(', ')}.`);
}

export const chatHandlers: Handlers<typeof chatRoutes> = {
  'POST /api/chat': statelessChat,

  async 'GET /api/chat/tools'({ services, caller, query }) {
    return { items: await chatTools(services, caller.account.id, query.surface), next: null };
  },

  'GET /api/chat/settings': ({ services, caller }) => settingsOf(services, caller.account.id),

  async 'PUT /api/chat/settings'({ services, caller, body }) {
    await services.store.of(caller.account.id).keepsakes.switchMemory(body.memory);
    return settingsOf(services, caller.account.id);
  },

  'PUT /api/search-key': ({ services, body }) => services.search.set(body.key),

  'DELETE /api/search-key': ({ services }) => services.search.set(undefined),

  'GET /api/conversations': listConversations,

  async 'POST /api/conversations'({ services, caller: { account }, body }) {
    const { surface = 'workspace', title = '', tools = [], customer = null } = body;
    await checkTools(services, account.id, surface, tools);
    const model = body.model ?? (await defaultModel(services, account.id));
    return services.store.of(account.id).conversations.create({ surface, title, model, tools, customer });
  },

  'GET /api/conversations/:id': ({ services, caller, params }) =>
    services.store.of(caller.account.id).conversations.get(params.id),

  async 'PATCH /api/conversations/:id'(request) {
    const { services, caller, params, body } = request;
    const { conversations } = services.store.of(caller.account.id);
    const { id, surface, tools, customer } = await conversations.get(params.id);
    await checkTools(services, caller.account.id, surface, body.tools?.filter((name) => !tools.includes(name)) ?? []);
    if (body.customer !== undefined && body.customer !== customer && (await lastTurn(request, id))) {
      throw new BridleError(
        'invalid_request',
        'customer: It is fixed by the first message. Begin another conversation.',
      );
    }
    return conversations.update(id, body);
  },

  async 'DELETE /api/conversations/:id'({ services, caller: { account }, params }) {
    const { conversations } = services.store.of(account.id);
    const { id } = await conversations.get(params.id);
    await eraseRuns(services, account.id, { conversation: id });
    await conversations.remove('id', id);
    await services.store.writer.purge();
  },

  async 'GET /api/conversations/:id/turns'({ services, caller, params, query }) {
    const { conversations, chatTurns } = services.store.of(caller.account.id);
    const { items, next } = await chatTurns.list((await conversations.get(params.id)).id, query);
    return { items: await Promise.all(items.map(({ id }) => readRun(services, caller, id))), next };
  },

  'POST /api/conversations/:id/messages': sendMessage,

  'POST /api/conversations/:id/resume': resumeTurn,

  'POST /api/conversations/:id/stop': stopTurn,

  async 'GET /api/notes'({ services, caller }) {
    return { items: await services.store.of(caller.account.id).keepsakes.notes(), next: null };
  },

  async 'DELETE /api/notes/:id'({ services: { store }, caller, params }) {
    const { keepsakes, erasure } = store.of(caller.account.id);
    await erasure.forgetNote(await keepsakes.removeNote(params.id));
    await store.writer.purge();
  },

  async 'GET /api/downloads/:id'({ services, caller, params }) {
    const { name, mediaType, content } = await services.store.of(caller.account.id).keepsakes.download(params.id);
    const encodedName = encodeURIComponent(name).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
    return new Response(content, {
      headers: {
        'content-type': `${mediaType}; charset=utf-8`,
        'content-disposition': `attachment; filename="${name.replace(/[^\w. -]/g, '_')}"; filename*=UTF-8''${encodedName}`,
        'content-security-policy': "default-src 'none'; sandbox",
        'x-content-type-options': 'nosniff',
        'cache-control': 'no-store',
      },
    });
  },
};
