import type { Principal } from '@bridle/api';
import type { AuditEvent } from '@bridle/store';
import type { Services } from '../services.ts';

/** The waits double from a second, so the last try is about two minutes after the first. */
const MOST_TRIES = 8;

/**
 * Records what has been done. It never rejects: an error would tell the caller that nothing happened, and keep from
 * them what is shown only once, such as a new key. A failure is logged, and the entry is tried again after the answer.
 */
export async function recordDeed(
  services: Services,
  actor: Principal,
  describe: () => AuditEvent | undefined | Promise<AuditEvent | undefined>,
  tries: number = 1,
): Promise<void> {
  try {
    const deed = await describe();
    if (deed) await services.store.audit.record(actor, deed);
  } catch (error) {
    services.onError(error);
    if (tries === MOST_TRIES) return;
    setTimeout(() => void recordDeed(services, actor, describe, tries + 1), 1000 * 2 ** (tries - 1)).unref();
  }
}
