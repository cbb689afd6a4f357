import { type Json, mapStrings } from '@bridle/flow';
import { credentialsIn } from '../flow-files/exposed-credentials.ts';
import type { Plan } from './plan.ts';

export type Mask = <Shown>(shown: Shown) => Shown;

/** A preview is printed in the logs of CI, so its differences quote no credential of either side. */
export function credentialMask({ flows, tools, isEmpty }: Plan): Mask {
  if (isEmpty) return (shown) => shown;
  const files = flows.flatMap(({ next, original, live, stored }) => (next ? [original.file, live, stored?.draft] : []));
  const definitions = tools.flatMap(({ wanted, versions, draft }) => [
    ...[...wanted, ...versions].map(({ definition }) => definition),
    ...(draft ? [draft.tool] : []),
  ]);
  const found = credentialsIn(
    files.filter((file) => file !== undefined),
    definitions,
  );
  const mask = (text: string): string => found.reduce((left, each) => left.replaceAll(each, '[credential]'), text);
  return <Shown>(shown: Shown) => mapStrings(shown as Json, mask) as Shown;
}
