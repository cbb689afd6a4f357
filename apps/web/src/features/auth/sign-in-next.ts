import { validateSignInSearch } from './guards.ts';

/** The page to return to waits in this tab while it is at the provider. */
const KEY = 'sign-in.next';

export function keepNextPage(next: string): void {
  sessionStorage.setItem(KEY, next);
}

/** The page that was asked for, if it is one of this app's. */
export function nextPage(): string | undefined {
  return validateSignInSearch({ next: sessionStorage.getItem(KEY) }).next;
}
