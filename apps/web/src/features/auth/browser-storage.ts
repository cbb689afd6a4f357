/** Holds the id of the account whose data this browser keeps, and is empty after signing out. */
const OWNER_KEY = 'bridle.owner';
const SIGNED_OUT = '';

/** All else that begins with "bridle" is an account's. */
const browsersOwn = [OWNER_KEY, 'bridle.theme'];

/** Whose data the browser keeps: an account's id, empty after signing out, and null if it was never noted. */
export function storageOwner(): string | null {
  return localStorage.getItem(OWNER_KEY);
}

function sweep(storage: Storage, owner: string | null): void {
  for (const key of Object.keys(storage)) {
    if (key.startsWith('bridle') && !browsersOwn.includes(key) && !(owner && key.includes(owner)))
      storage.removeItem(key);
  }
}

/** Removes every entry whose key does not name the owner. */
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
