import type { OpenAiModel, openAiRoutes } from '@bridle/api';
import { notFound, type PublishedFlow } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { visibleFlows } from '../../platform/runs/run-call.ts';
import { completeChat } from './completions.ts';

function toModel({ slug, publishedAt }: PublishedFlow): OpenAiModel {
  return { id: slug, object: 'model', created: Math.floor(publishedAt / 1000), owned_by: 'bridle' };
}

export const openAiHandlers: Handlers<typeof openAiRoutes> = {
  async 'GET /v1/models'({ services, principal }) {
    return { object: 'list', data: (await visibleFlows(services, principal)).map(toModel) };
  },

  async 'GET /v1/models/:id'({ services, principal, params: { id } }) {
    return toModel((await visibleFlows(services, principal)).find(({ slug }) => slug === id) ?? notFound('flow', id));
  },

  'POST /v1/chat/completions': completeChat,
};
