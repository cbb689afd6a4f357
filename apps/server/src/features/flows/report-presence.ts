import { hasPermission, type Parsed, personOf } from '@bridle/api';
import type { Scope } from '../../platform/http/handler.ts';
import { defineService } from '../../platform/services.ts';
import { presenceOf } from './presence.ts';

type Route = 'POST /api/flows/:slug/presence';

const readersOf = defineService(({ caches }) => caches.create<Set<string>>({ max: 1000 }));

/** Notes that a tab has a flow open, and gives what that tab needs to know whether it is behind. */
export async function reportPresence(
  { services, principal, data }: Scope,
  slug: string,
  body: Parsed<Route, 'body'>,
): Promise<Parsed<Route, 'response'>> {
  const { email } = personOf(principal);
  const head = await data.flows.head(slug);
  const presence = presenceOf(services);
  presence.report({ ...body, flowId: head.id, email });
  // Someone who was removed is gone at once, though their tab cannot say so.
  const readers = await readersOf(services).get(principal.workspace, async (dependOn) => {
    dependOn(principal.workspace);
    const members = await data.members.list();
    return new Set(
      members.flatMap((member) => (!member.disabled && hasPermission(member, 'read') ? member.email : [])),
    );
  });
  const others = presence.peopleIn(head.id).filter((person) => person.email !== email && readers.has(person.email));
  return { ...head, others };
}
