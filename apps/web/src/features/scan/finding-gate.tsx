import type { ReportedFinding } from '@bridle/flow/scan';
import { ApiError } from '@bridle/sdk';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Field } from '../../ui/field.tsx';
import { Input } from '../../ui/input.tsx';
import { useDraftState } from '../flow/draft/draft-context.tsx';
import { FindingList } from './finding-list.tsx';
import type { JudgedFinding } from './use-scan.ts';

/** The findings for which the server refused to publish, if that is what this error says. */
export function findingsIn(error: unknown): ReportedFinding[] | undefined {
  return error instanceof ApiError && error.code === 'findings'
    ? (error.problem.findings as ReportedFinding[])
    : undefined;
}

/** The draft's high findings that nobody has accepted. The server's word, when there is one, goes before the browser's. */
export function useBlockingFindings(refused: ReportedFinding[] | undefined): JudgedFinding[] {
  const own = useDraftState((state) => state.findings) ?? [];
  if (!refused) return own.filter(({ severity, acceptance }) => severity === 'high' && !acceptance);
  return refused.map((finding) => own.find(({ fingerprint }) => fingerprint === finding.fingerprint) ?? finding);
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
  return (
    <>
      <div className="rounded-control border">
        <p className="border-b px-3 py-1.5 text-sm font-medium">
          Fix or accept {plural(findings.length, 'high finding')} first
        </p>
        <div className="max-h-64 overflow-auto p-1">
          <FindingList findings={findings} onShow={onJump} />
        </div>
      </div>
      <Field label="Reason for accepting" hint="Recorded with your address. It holds while a finding is unchanged.">
        <Input
          value={reason}
          maxLength={2000}
          placeholder="Why is this safe here?"
          onChange={(event) => onReason(event.target.value)}
        />
      </Field>
    </>
  );
}
