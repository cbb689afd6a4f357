import type { Account } from '@bridle/api';
import { type AccountLink, invitedTo, type Store } from '@bridle/store';
import { addAccount } from './add-account.ts';

/** Creates the account that an invite is for, as a member of the workspace that it names. Needs a transaction. */
export async function acceptInvite(store: Store, invite: AccountLink, passwordHash: string | null): Promise<Account> {
  const { email, admin, credits } = invite;
  const place = await invitedTo(store.database, invite);
  const user = await addAccount(store.database, { email, passwordHash, admin: admin === 1, credits });
  if (place) {
    await store.of(place.id).members.put(email, place.role);
    const detail = `As ${place.role}; invited by ${place.invitedBy}`;
    await store.audit.record(
      { user, workspace: place.id },
      { action: 'workspace.member_added', target: email, detail },
    );
  }
  return user;
}
