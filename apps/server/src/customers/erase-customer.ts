import { setTimeout as sleep } from 'node:timers/promises';
import { asText, type JsonObject } from '@bridle/flow';
import type { Account } from '@bridle/flow/api';
import { type AccountData, listPeople, type Scrubber } from '@bridle/store';
import { eraseRuns } from '../calls/erase-runs.ts';
import type { Services } from '../services/services.ts';
import { authoring } from '../tools/tool-studio.ts';

/** How long others' runs that are under way get to end, before what they have recorded is scrubbed. */
const PATIENCE_MILLISECONDS = 30_000;

const comparable = (value: JsonObject[string]): string => asText(value).trim().toLowerCase();

/** Knows the customer's fields, also those that only a pasted request gives. A value that somebody else has too is spared. */
async function scrubberFor({ store }: Services, data: AccountData, id: string): Promise<Scrubber> {
  const { CustomerScrubber } = await authoring();
  const stored = { ...(await data.customers.open(id))?.fields, id };
  const byStored = new CustomerScrubber(stored);
  let fields: JsonObject = stored;
  for await (const tool of data.erasure.pastedTools()) fields = { ...byStored.fieldsIn(tool), ...fields };

  const own = new Set(Object.values(fields).map(comparable));
  for (const { email } of await listPeople(store.database)) own.delete(comparable(email));
  for await (const other of data.customers.all()) {
    if (other.id !== id) for (const value of [other.id, ...Object.values(other.fields)]) own.delete(comparable(value));
  }
  return new CustomerScrubber(fields, (value) => own.has(comparable(value)));
}

/** Takes the customer's values out of all that is not their own runs, and says how many things held one. */
async function scrubTraces(services: Services, { id: owner, email }: Account, id: string): Promise<number> {
  const data = services.store.of(owner);
  const traces = data.erasure.traces(await scrubberFor(services, data, id));
  await traces.findDefinitions();
  // Runs first: they are found by their definitions, also when an erasure that was interrupted is asked for again.
  const count = (await traces.scrubRuns()) + (await traces.scrubKept(email));
  if (count === 0) return 0;
  // From here on no run begins with an old definition, and all that have begun are stored.
  await services.caches.forget({ frozen: true });
  await traces.scrubRuns();
  const rested = Promise.allSettled(traces.running.map((run) => services.engine.rested(run)));
  await Promise.race([rested, sleep(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
  await traces.scrubRuns();
  return count;
}

/** Erases all that an account holds of a customer, but for their id in the ledger and on their runs. */
export async function eraseCustomer(services: Services, account: Account, id: string): Promise<void> {
  const { customers, conversations, website } = services.store.of(account.id);
  await website.revokeTokensOf(id);
  const erased = await eraseRuns(services, account.id, { customer: id });
  await conversations.remove('customer', id);
  const scrubbed = await scrubTraces(services, account, id);
  // Last, so that an erasure which was interrupted is still listed, to be asked for again.
  if (erased + scrubbed === 0 || (await customers.open(id))) await customers.remove(id);
  await services.store.writer.purge();
}
