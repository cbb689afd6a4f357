import { hash } from 'node:crypto';
import { type Effect, refusal, sampleOf } from '@bridle/flow';
import type { ToolContext } from '../tool-behaviour.ts';
import { maskCredentials } from './credential-headers.ts';
import type { Call } from './prepare-call.ts';
import type { Readable } from './protected-values.ts';
import { shorten } from './shorten.ts';

const SAMPLE_CHARACTERS = 32_000;

function notAllowed(destination: string): never {
  throw refusal('not_allowed', `${destination} is not on the list of what this tool may reach.`);
}

/** Lends a tool what one call may use, within the binding's limits. */
export function toolContext(
  { services, caller, binding, step, values }: Call,
  readable: Readable,
  effect: Effect,
): ToolContext {
  const { key } = step.state;
  const stepDigest = (): string => hash('sha256', `${caller.runId}/${key}`).slice(0, 32);
  const redact = (text: string): string => values.redactor().text(text);
  /** Where a call goes on to once it is under way is not in its arguments, and a replay must know. */
  function noteDestination(url: URL, isAllowed: boolean): void {
    const origin = step.state.sent?.open && redact(url.origin);
    if (origin && step.state.destinations?.[origin] === undefined)
      step.record({ type: 'call.checked', key, origin, allowed: isAllowed });
  }
  const takeIn: ToolContext['takeIn'] = (reply) => step.takeIn(reply);
  return {
    owner: caller.owner,
    runId: caller.runId,
    effect,
    readable,
    visible: Object.fromEntries(
      Object.entries(readable.customer).filter(([name]) => values.visible.has(`customer.${name}`)),
    ),
    signal: step.signal,
    egress: { ...services.egress, request: (request) => services.egress.request({ takeIn, ...request }) },
    takeIn,
    waitForRoom: () => step.waitForRoom(),
    now: step.scope.now,
    accept: binding.accept,
    idempotencyKey: binding.idempotent ? stepDigest() : undefined,
    checkUrl(url) {
      const isAllowed = binding.allow?.hasUrl(url) ?? true;
      if (isAllowed) values.checkOrigin(binding, url);
      noteDestination(url, isAllowed);
      if (!isAllowed) notAllowed(url.host);
    },
    checkRecipient(address) {
      if (binding.allow && !binding.allow.hasRecipient(address)) notAllowed(address);
    },
    redact,
    protect: (reference, value, name) => values.note(reference, value, name),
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
    notePrinted: (text) => step.record({ type: 'call.printed', key, text: values.redactor().diagnostic(text) }),
    async saveNote(text) {
      const id = `note_${stepDigest()}`;
      if (!(await services.keepsakesOf(caller.owner).saveNote(id, caller.runId, text)))
        throw refusal('note_refused', 'Memory has been switched off, or is full. The note was not saved.');
      return id;
    },
    async saveDownload(download) {
      const id = `file_${stepDigest()}`;
      await services.keepsakesOf(caller.owner).saveDownload(id, caller.runId, download);
      return id;
    },
    countNotes: async () => (await services.keepsakesOf(caller.owner).notes()).length,
    searchSettings: services.searchSettings,
    mailSettings: services.mailSettings,
    sleep: (seconds) => step.sleep(seconds),
  };
}
