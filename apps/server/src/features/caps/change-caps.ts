import { type ChangedGrant, personOf, type TokenCap, type WorkspaceCaps } from '@bridle/api';
import { notFound, readWorkspaceCaps } from '@bridle/store';
import { audited, type Transaction } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';

type AdminScope = Pick<Scope, 'services' | 'principal'>;

/**
 * Changes what a workspace may spend, with audit entries in that workspace. `work` gets its `data`, and its caps so far.
 * Once this ends, the change holds in every process, and counts all that was spent before it.
 */
function changeCaps<Result>(
  scope: AdminScope,
  workspace: string,
  work: (transaction: Transaction, before: WorkspaceCaps) => Promise<Result>,
): Promise<Result> {
  const { store, caches, cluster, engine } = scope.services;
  const change = async ({ store, audit }: Transaction): Promise<Result> =>
    work({ store, audit, data: store.of(workspace) }, await readWorkspaceCaps(store.database, workspace));
  // The lock of `SharedMeter`'s batches, none of which may go by a balance that it read before the change.
  return cluster.exclusively(`spend/${workspace}`, async () => {
    await engine.storeEverywhere();
    const result = await audited(scope, change, workspace);
    await store.credits.reloadCap(workspace);
    await caches.clear(workspace);
    // Calls that were sent meanwhile may have passed the new cap, which is then what they have spent.
    await engine.storeEverywhere();
    await store.credits.reloadCap(workspace);
    return result;
  });
}

/** Null lifts it. */
export function setCreditCap(scope: AdminScope, workspace: string, credits: number | null): Promise<void> {
  return changeCaps(scope, workspace, async ({ store, data, audit }, before) => {
    await data.creditCap.set(credits);
    const { name, cap, balance } = await readWorkspaceCaps(store.database, workspace);
    if (cap === before.cap) return;
    if (cap === null) audit('credits.cap_lifted', name, `It was ${before.cap}`);
    else audit('credits.cap_set', name, `From ${before.cap ?? 'no cap'} to ${cap}, for a balance of ${balance}`);
  });
}

export function grantCredits(scope: AdminScope, workspace: string, credits: number): Promise<ChangedGrant> {
  return changeCaps(scope, workspace, async ({ data, audit }, { name }) => {
    const grant = await data.creditCap.grant(credits, personOf(scope.principal).email);
    audit('credits.granted', name, `${credits}, for a balance of ${grant.balance}`);
    return grant;
  });
}

export function takeGrantBack(scope: AdminScope, workspace: string, grantId: string): Promise<ChangedGrant> {
  return changeCaps(scope, workspace, async ({ data, audit }, { name }) => {
    const grant = await data.creditCap.takeBack(grantId, personOf(scope.principal).email);
    const { takenBack, credits, balance } = grant;
    audit('credits.taken_back', name, `${takenBack?.credits} of a grant of ${credits}, for a balance of ${balance}`);
    return grant;
  });
}

function inWords(cap: TokenCap | null): string {
  const periods = Object.entries(cap ?? {}).map(([period, tokens]) => `${tokens} tokens a ${period}`);
  return periods.join(' and ') || 'no cap';
}

/** Null lifts it. */
export function setTokenCap(
  scope: AdminScope,
  workspace: string,
  provider: string,
  cap: TokenCap | null,
): Promise<void> {
  return changeCaps(scope, workspace, async ({ data, audit }, { name, providers }) => {
    const before = providers.find((each) => each.provider === provider);
    if ((cap || !before) && (await data.providers.sharer(provider)) === workspace)
      invalid(`"${provider}" belongs to ${name}, which shares it. Only that workspace’s own budgets limit it there.`);
    if (!before) notFound('shared provider', provider);
    await data.tokenCaps.set(provider, cap);
    const [from, to] = [inWords(before.cap), inWords(cap)];
    if (from === to) return;
    if (cap) audit('provider.cap_set', provider, `From ${from} to ${to}`);
    else audit('provider.cap_lifted', provider, `It was ${from}`);
  });
}
