import { BridleError, type FlowFile } from '@bridle/flow';
import { blockingFindings, withoutFix } from '@bridle/flow/scan';
import { recordDeed } from '../audit/record-deed.ts';
import type { RouteRequest } from '../http/handler.ts';

/**
 * Refuses a draft with a high finding that nobody has accepted. What it returns records the acceptances that the
 * request brings, and is called once nothing else stands in the way of publishing.
 */
export async function passScan(
  { services, caller, params, body }: RouteRequest<'POST /api/flows/:slug/publish'>,
  flowId: string,
  draft: FlowFile,
): Promise<() => Promise<void>> {
  const { library, store } = services;
  const { account } = caller;
  const { acceptances } = store.of(account.id);
  const { acceptFindings: reason = '', fingerprints } = body;
  const found = (await library.findings(account.id, draft)).map(withoutFix);
  const findings = blockingFindings(found, await acceptances.list(flowId));
  const refused = findings.find(({ fingerprint }) => !reason || fingerprints?.includes(fingerprint) === false);
  if (refused) {
    const count = findings.length === 1 ? 'a high finding' : `${findings.length} high findings, among them`;
    const detail = `The scan has ${count}: ${refused.explanation} To publish as it is, send acceptFindings with a reason.`;
    throw new BridleError('findings', detail, { data: { findings } });
  }
  return async () => {
    for (const finding of findings) {
      await acceptances.add(flowId, finding, reason, account.email);
      const detail = `${finding.category} at ${finding.nodes.at(-1)}: ${reason}`;
      await recordDeed(services, caller, () => ({ action: 'scan.accepted', target: params.slug, detail }));
    }
  };
}
