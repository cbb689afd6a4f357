/** Holds the id of the account whose data this browser keeps, and is empty after signing out. */
const OWNER_KEY = 'bridle.owner';
const SIGNED_OUT = '';

/** Begins the key of unsaved work that only its account can read. The account's id comes next. */
export const SEALED_PREFIX = 'bridle.sealed:';

/** All else that begins with "bridle" is an account's. */
const browsersOwn = [OWNER_KEY, 'bridle.theme', 'bridle.workspace'];

/** Whose data the browser keeps: an account's id, empty after signing out, and null if it was never noted. */
export function storageOwner(): string | null {
  return localStorage.getItem(OWNER_KEY);
}

/** Whose unsaved edits or unsent message an entry holds, if it holds such. */
export function accountOfWork(key: string): string | undefined {
  return /^bridle:unsaved[^:]*:([^:]+):/.exec(key)?.[1];
}

/** Whether the browser keeps work that must be sealed or unsealed before this account uses it. */
export function hasWorkToExchange(account: string): boolean {
  return Object.keys(localStorage).some(
    (key) => key.startsWith(`${SEALED_PREFIX}${account}:`) || (accountOfWork(key) ?? account) !== account,
  );
}

function sweep(storage: Storage, owner: string | null): void {
  for (const key of Object.keys(storage)) {
    const stays = key.startsWith(SEALED_PREFIX) || (owner && (key.includes(`:${owner}`) || accountOfWork(key)));
    if (key.startsWith('bridle') && !browsersOwn.includes(key) && !stays) storage.removeItem(key);
  }
}

/** Removes every entry whose key does not name the owner. Others' unsaved work stays, for the owner's visit to seal. */
export function sweepStorage(owner = storageOwner()): void {
  sweep(localStorage, owner);
  sweep(sessionStorage, owner);
}

/** Only a tab can reach its own storage, and it may have been on another site when the owner changed. */
export function sweepTabStorage(): void {
  const owner = storageOwner();
  if (owner !== null) sweep(sessionStorage, owner);
}

/** Gives the storage to an account, or to nobody, and removes what anyone else left in it. */
export function handStorageTo(owner = SIGNED_OUT): void {
  if (storageOwner() === owner) return;
  sweepStorage(owner);
  keep(localStorage, OWNER_KEY, owner);
  // The browser tells only the other tabs.
  dispatchEvent(new Event('storage'));
}

/** Calls back when the owner may have changed, also while the page lay in the back button's cache. */
export function watchStorageOwner(onChange: () => void): () => void {
  const watching = new AbortController();
  for (const type of ['storage', 'pageshow']) addEventListener(type, onChange, { signal: watching.signal });
  return () => watching.abort();
}

/** Whether the browser keeps edits or messages that the server never got. */
export function keepsUnsavedWork(): boolean {
  return Object.keys(localStorage).some((key) => key.startsWith('bridle:unsaved'));
}

/** Stores a text, if there is room for it. */
export function keep(storage: Storage, key: string, text: string): void {
  try {
    storage.setItem(key, text);
  } catch {
    // An older text under this key would be wrong.
    storage.removeItem(key);
  }
}
