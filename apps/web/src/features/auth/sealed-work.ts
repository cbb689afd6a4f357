import { api } from '../../api.ts';
import { accountOfWork, SEALED_PREFIX } from './browser-storage.ts';

/** Puts one entry in the place of another, unless a tab has changed that meanwhile. Without room, the old one stays. */
function replaceEntry(oldKey: string, oldText: string, key: string, text: string): void {
  if (localStorage.getItem(oldKey) !== oldText) return;
  localStorage.removeItem(oldKey);
  try {
    localStorage.setItem(key, text);
  } catch {
    localStorage.setItem(oldKey, oldText);
  }
}

async function seal(account: string, key: string, text: string): Promise<void> {
  const { sealed } = await api.call('POST /api/unsaved-work/seal', { body: { account, key, text } });
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  replaceEntry(key, text, `${SEALED_PREFIX}${account}:${Date.now()}-${random}`, sealed);
}

async function unseal(sealedKey: string, sealed: string): Promise<void> {
  const { key, text } = await api.call('POST /api/unsaved-work/unseal', { body: { sealed } });
  replaceEntry(sealedKey, sealed, key, text);
}

/** Seals the unsaved work that other accounts left in this browser, and unseals this account's own. */
export async function exchangeSealedWork(account: string): Promise<void> {
  // The oldest first, so that the latest copy of an entry is the one that stays.
  for (const key of Object.keys(localStorage).sort()) {
    const text = localStorage.getItem(key) ?? '';
    const author = accountOfWork(key);
    try {
      if (key.startsWith(`${SEALED_PREFIX}${account}:`)) await unseal(key, text);
      else if (author && author !== account) await seal(author, key, text);
    } catch {
      // The entry stays for the next visit, and must not keep this account out of the app.
    }
  }
}
