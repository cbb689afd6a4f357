import type { BlockingFinding } from '@bridle/api';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import type { JudgedFinding } from './judged-finding.ts';

/** The draft's high findings that nobody has accepted. The server's word goes first, and covers its callers too. */
export function useBlockingFindings(refused: BlockingFinding[] | undefined): JudgedFinding[] {
  const { slug } = useDraft();
  const own = useDraftState((state) => state.findings) ?? [];
  if (!refused) return own.filter(({ severity, acceptance }) => severity === 'high' && !acceptance);
  return refused.map(({ flow, ...finding }) =>
    flow === slug
      ? (own.find(({ fingerprint }) => fingerprint === finding.fingerprint) ?? finding)
      : { ...finding, flow },
  );
}
