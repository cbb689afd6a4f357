import { type FlowFile, triggersOfKind } from '@bridle/flow';
import type { WebsiteTrigger } from '@bridle/flow/triggers/website';
import { findLiveDefinition } from '@bridle/store';
import { defineService, type Services } from '../../platform/services.ts';

const cacheOf = defineService(({ caches }) => caches.create<WebsiteTrigger | false>({ max: 1000 }));

/** The live version's website trigger, while it is on. It is known even of a version that no longer compiles. */
export function liveWebsite(services: Services, flowId: string): Promise<WebsiteTrigger | false> {
  const { store } = services;
  return cacheOf(services).get(flowId, async (dependOn) => {
    const live = await findLiveDefinition(store.database, flowId);
    if (live) dependOn(live.owner);
    const file = live && (await store.of(live.owner).definitions.get<FlowFile>(live.definitionId));
    return triggersOfKind(file, 'website').find(({ enabled }) => enabled) ?? false;
  });
}
