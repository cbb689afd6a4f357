import type { BlockingFinding } from '@bridle/api';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { AcceptingFields } from './accepting.tsx';
import { FindingList } from './finding-list.tsx';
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

interface FindingGateProps {
  findings: JudgedFinding[];
  reason: string;
  onReason: (reason: string) => void;
  onJump: () => void;
}

/** The findings that stop publishing, and the place to say why they are acceptable. */
export function FindingGate({ findings, reason, onReason, onJump }: FindingGateProps): ReactNode {
  if (findings.length === 0) return null;
  const title = `Fix or accept ${plural(findings.length, 'high finding')} first`;
  return (
    <AcceptingFields title={title} reason={reason} onReason={onReason}>
      <FindingList findings={findings} onShow={onJump} />
    </AcceptingFields>
  );
}
