import { giveTurn, LARGE_CHARACTERS } from '@bridle/flow';

async function betweenTurns<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  await giveTurn();
  const result = await work();
  await giveTurn();
  return result;
}

/** Does a stage of the work on a body. For a large one, other requests are served before and after. */
export function inOwnTurn<Result>(size: number, work: () => Result | Promise<Result>): Result | Promise<Result> {
  return size < LARGE_CHARACTERS ? work() : betweenTurns(work);
}
