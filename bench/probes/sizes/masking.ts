import { deepEqual, equal } from 'node:assert/strict';
import { hash } from 'node:crypto';
import { type Case, post, repeat } from '../growth.ts';
import { eachFlow, numbers, type Subject } from '../probe.ts';

type Echoes = { size: number; last: { body: { city: string } } };

/** A flow that sends a value for each item of its input, to an API that answers with that value. */
function echoing({ standInUrl }: Subject, city: string): object {
  return eachFlow({
    kind: 'tool',
    config: { tool: 'http_request', with: { url: `${standInUrl}/api/weather`, params: { city } } },
  });
}

export const maskingCases: Case[] = [
  {
    label: 'A loop that signs # requests, each signature masked',
    size: 50,
    async prepare(count, subject) {
      await subject.api('PUT', '/api/secrets/KEY', { value: 'a-signing-key', origins: [subject.standInUrl] });
      await subject.publish('signing', echoing(subject, '{{ loop.item | hmac_sha256: secrets.KEY }}'));
      return async () => {
        const { size, last } = await subject.api<Echoes>('POST', '/run/signing', numbers(count));
        deepEqual([size, last.body.city], [count, '[redacted:secrets.KEY]']);
      };
    },
  },
  {
    label: 'A run for each of # customers, with a field of 10,000 characters masked',
    size: 20,
    async prepare(count, subject) {
      const noteOf = (index: number): string => hash('shake256', String(index), { outputLength: 5000 });
      await subject.publish('noting', echoing(subject, '{{ customer.note }}'));
      await repeat(0, count, (index) =>
        subject.api('PUT', `/api/customers/noted_${index}`, { fields: { note: noteOf(index) } }),
      );
      return () =>
        repeat(0, count, async (index) => {
          const answer = await post(subject, '/run/noting', [1], { 'bridle-customer': `noted_${index}` });
          equal((JSON.parse(answer) as Echoes).last.body.city, '[redacted:customer.note]');
        });
    },
  },
];
