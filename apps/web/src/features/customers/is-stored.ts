import { ApiError } from '@bridle/sdk';
import { api } from '../../api.ts';

/** Asks the server, since a list in view may be a single page, or stale. */
export async function isStored(id: string): Promise<boolean> {
  try {
    await api.call('GET /api/customers/:id', { id });
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return false;
    throw error;
  }
}
