import type { BlockingFinding } from '@bridle/api';
import type { Toolset } from '@bridle/flow';
import type { ReportedFinding } from '@bridle/scan';
import type { Plan } from './plan.ts';

const placeOf = ({ category, severity, nodes }: ReportedFinding): string => JSON.stringify([category, severity, nodes]);

/**
 * Gives the reason for which a finding in the target was accepted in the source. A fingerprint holds tools' names, so
 * each flow is scanned there as it is and as translated. A finding that the target's own circumstances make is new.
 */
export async function acceptedInSource(
  { source, flows }: Plan,
  tools: Toolset,
): Promise<(finding: BlockingFinding) => string | undefined> {
  const { library } = source.services;
  const instead = { tools, flows: Object.fromEntries(flows.map(({ slug, translated }) => [slug, translated])) };
  const reasons = new Map<string, string>();
  for (const { slug, original, translated } of flows) {
    const acceptances = await source.data.acceptances.list(original.stored.id);
    if (acceptances.length === 0) continue;
    const asItIs = Map.groupBy(await library.findings(source.id, original.file), placeOf);
    for (const [place, found] of Map.groupBy(await library.findings(source.id, translated, instead), placeOf)) {
      const originals = asItIs.get(place);
      if (originals?.length !== found.length) continue;
      for (const [index, { fingerprint }] of found.entries()) {
        const accepted = acceptances.find((each) => each.fingerprint === originals[index]?.fingerprint);
        if (accepted) reasons.set(`${slug} ${fingerprint}`, `${accepted.reason} (${accepted.by}, in ${source.name})`);
      }
    }
  }
  return ({ flow, fingerprint }) => reasons.get(`${flow} ${fingerprint}`);
}
