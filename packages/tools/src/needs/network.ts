import type { Egress, EgressRequest } from '@bridle/egress';
import type { Json, SentRequest } from '@bridle/flow';
import { maskCredentials } from '../gate/credential-headers.ts';
import { shorten } from '../gate/shorten.ts';
import { type BoundCall, notAllowed, stepDigest } from './need.ts';
import { sampleOf } from './sample-of.ts';

const SAMPLE_CHARACTERS = 32_000;

interface Network {
  /** It puts each redirect through `checkUrl`, and reads a reply only as the runs under way have room for its data. */
  readonly egress: Pick<Egress, 'request'>;
  /** That reading, for a request that has a `takeIn` of its own. */
  takeIn: NonNullable<EgressRequest['takeIn']>;
  /** HTTP statuses of 400 or more that are not failures. */
  readonly accept: readonly number[];
  /** Set when the node is marked idempotent. The same for every attempt. */
  readonly idempotencyKey: string | undefined;
  /** Refuses a URL outside the node's `allow` list, or outside the origins of a secret in this call. */
  checkUrl(url: URL): void;
  /** These two are redacted and recorded, for the inspector. */
  noteRequest(request: Omit<SentRequest, 'end'>): void;
  noteReply(status: number, body: Json): void;
}

export function network(call: BoundCall, { egress }: { egress: Egress }): Network {
  const { binding, step, values } = call;
  const { key } = step.state;
  const redact = (text: string): string => values.redactor().text(text);
  /** Where a call goes on to once it is under way is not in its arguments, and a replay must know. */
  function noteDestination(url: URL, isAllowed: boolean): void {
    const origin = step.state.sent?.open && redact(url.origin);
    if (origin && step.state.destinations?.[origin] === undefined)
      step.record({ type: 'call.checked', key, origin, allowed: isAllowed });
  }
  function checkUrl(url: URL): void {
    const isAllowed = binding.allow?.hasUrl(url) ?? true;
    if (isAllowed) values.checkOrigin(binding, url);
    noteDestination(url, isAllowed);
    if (!isAllowed) notAllowed(url.host);
  }
  const takeIn: Network['takeIn'] = (reply) => step.takeIn(reply);
  return {
    egress: { request: (request) => egress.request({ takeIn, ...request, checkRedirect: checkUrl }) },
    takeIn,
    accept: binding.config.accept,
    idempotencyKey: binding.idempotent ? stepDigest(call) : undefined,
    checkUrl,
    noteRequest({ url, error, ...sent }) {
      const request = { ...sent, url: shorten(redact(url)), error: error && redact(error), end: Date.now() };
      step.record({ type: 'call.requested', key, request });
    },
    noteReply(status, body) {
      // Without a shape, the step's value is the reply already.
      const kept = binding.shape && sampleOf(body, SAMPLE_CHARACTERS);
      const sample = kept === undefined ? undefined : values.redactor().value(maskCredentials(kept));
      const excerpt = (kept !== undefined && kept !== body) || undefined;
      step.record({ type: 'call.answered', key, status, sample, excerpt });
    },
  };
}
