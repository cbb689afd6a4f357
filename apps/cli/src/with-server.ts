import { ApiError, Bridle } from '@bridle/sdk';
import { CommandError } from './failure.ts';

const KEY_REMEDY = 'Set BRIDLE_API_KEY to a key from `bridle key create EMAIL`.';

/** Works with the server that the environment names. `purpose` completes "This key may not …". */
export async function withServer(purpose: string, work: (bridle: Bridle) => Promise<void>): Promise<void> {
  if (!process.env.BRIDLE_API_KEY?.trim()) throw new CommandError('no_key', `There is no key. ${KEY_REMEDY}`);
  try {
    await work(new Bridle());
  } catch (error) {
    if (!isKeyRefused(error)) throw error;
    const cause = error.status === 401 ? 'The server does not know this key.' : `This key may not ${purpose}.`;
    throw new CommandError('key_refused', `${cause} ${KEY_REMEDY}`);
  }
}

function isKeyRefused(error: unknown): error is ApiError {
  if (!(error instanceof ApiError) || error.code === 'unreachable' || error.code === 'invalid_key') return false;
  return error.status === 401 || error.status === 403;
}
