import { type Promoting, type Promotion, SOURCE_KEY_HEADER } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { CommandError, exitCodes, exitWith } from '../failure.ts';
import { withFlags } from '../flow-files/with-flags.ts';
import { printJson, printLines, tell } from '../output.ts';
import { withServer } from '../with-server.ts';
import { linesOf } from './promotion-report.ts';

interface PromoteOptions extends Omit<Promoting, 'flows' | 'from' | 'fingerprints'> {
  dryRun?: boolean;
  check?: boolean;
  json?: boolean;
}

/** There are two keys and two roles, so only the server's own words say which was refused. */
function refused(error: unknown): never {
  if (!(error instanceof ApiError)) throw error;
  const isKey = error.code === 'unauthorized' || error.code === 'forbidden';
  throw new CommandError(isKey ? 'key_refused' : error.code, withFlags(error.message));
}

function print(promotion: Promotion, json: boolean | undefined): void {
  const blockers = promotion.blockers.map(({ code, detail }) => ({ code, detail: withFlags(detail) }));
  if (json) printJson({ ...promotion, blockers });
  else printLines(linesOf(promotion));
  for (const { detail } of blockers) tell(detail);
}

/** `bridle promote`. What it carries out is what it has previewed. */
export async function promoteFlows(
  flows: string[],
  { dryRun, check, json, ...options }: PromoteOptions,
): Promise<void> {
  const sourceKey = process.env.BRIDLE_SOURCE_KEY?.trim() ?? '';
  if (!/^[!-~]+$/.test(sourceKey)) {
    const remedy = 'Set BRIDLE_SOURCE_KEY to one from `bridle key create EMAIL --workspace ID`.';
    throw new CommandError('no_key', `There is no key of the source workspace. ${remedy}`);
  }
  await withServer('promote flows', async ({ client }) => {
    const send = (
      route: 'POST /api/promotions' | 'POST /api/promotion-previews',
      expect?: string,
    ): Promise<Promotion> =>
      client
        .call(route, { headers: { [SOURCE_KEY_HEADER]: sourceKey }, body: { ...options, flows, expect } })
        .catch(refused);
    const preview = await send('POST /api/promotion-previews', options.expect);
    const isDue = !dryRun && !check && preview.outcome === 'ready';
    print(isDue ? await send('POST /api/promotions', preview.digest) : preview, json);
    if (preview.outcome === 'blocked' || (check && preview.outcome !== 'unchanged')) exitWith(exitCodes.failed);
  });
}
