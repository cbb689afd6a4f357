import { BridleError } from '@bridle/flow';

const interruptions = new Set(['storage_unavailable', 'shutting_down', 'conflict']);

function named(error: BridleError, run: string, fate: string, retryAfter: number | undefined): BridleError {
  const cause = error.code === 'shutting_down' ? 'The server is stopping.' : 'The server cannot follow this run now.';
  const detail = `${cause} ${fate} A new call would repeat its work, unless it has the same Idempotency-Key.`;
  return error.with({ data: { run }, retryAfter }, detail);
}

/** What one who waits for a stored run is told of an interruption. Any other error stays as it is. */
export function goesOn<Thrown>(error: Thrown, run: string): Thrown | BridleError {
  if (!(error instanceof BridleError && interruptions.has(error.code))) return error;
  return named(error, run, 'The run is stored and goes on: read it by its id.', undefined);
}

/** The same for a run whose first commit was not confirmed. */
export function mayGoOn(error: BridleError, run: string): BridleError {
  // That is a commit's certain refusal.
  if (error.code === 'conflict') return error;
  const fate = 'The run may have been stored, and then goes on: look for it by its id once the server is ready.';
  return named(error, run, fate, error.retryAfter);
}

/** For one who changed a run, and did not start it. */
export function unconfirmedChange(error: BridleError): never {
  throw error.with({ data: undefined, retryAfter: 5 }, 'The change may not have been stored. Try again shortly.');
}
