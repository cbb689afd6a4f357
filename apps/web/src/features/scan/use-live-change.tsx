import type { Accepting, BlockingFinding } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { plural } from '../../format.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { AcceptingFields, findingsIn } from './accepting.tsx';
import { FindingSummary } from './finding-summary.tsx';

interface Question {
  findings: BlockingFinding[];
  /** With no reason, the change is given up. */
  onAnswer: (reason?: string) => void;
}

function FindingsDialog({ findings, onAnswer }: Question): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title="Change these live flows?"
      description="They get this change at once, and the scan finds in them what it did not before. Nothing has changed yet."
      onSubmit={() => onAnswer(reason)}
      submitLabel="Accept and go on"
      submitButton={{ variant: 'danger', disabled: reason.trim() === '' }}
      onClose={() => onAnswer()}
    >
      <AcceptingFields title={plural(findings.length, 'new high finding')} reason={reason} onReason={setReason}>
        <ul aria-label="Findings" className="divide-y">
          {findings.map((finding) => (
            <li key={finding.flow + finding.fingerprint} className="py-1 first:pt-0 last:pb-0">
              <FindingSummary finding={finding} />
            </li>
          ))}
        </ul>
      </AcceptingFields>
    </FormDialog>
  );
}

export interface LiveChange {
  /** Sends a change, and again once the user accepts the findings that held it back. Undefined if they do not. */
  make<Result>(send: (accepting: Accepting) => Promise<Result>): Promise<Result | undefined>;
  dialog: ReactNode;
}

/** For a change that live flows get at once: a rollback, a tool's new version, an import. */
export function useLiveChange(): LiveChange {
  const [question, setQuestion] = useState<Question>();
  async function make<Result>(
    send: (accepting: Accepting) => Promise<Result>,
    accepting: Accepting = {},
  ): Promise<Result | undefined> {
    try {
      return await send(accepting);
    } catch (error) {
      const findings = findingsIn(error);
      if (!findings) throw error;
      const reason = await new Promise<string | undefined>((onAnswer) => setQuestion({ findings, onAnswer }));
      setQuestion(undefined);
      const fingerprints = findings.map(({ fingerprint }) => fingerprint);
      return reason ? make(send, { acceptFindings: reason, fingerprints }) : undefined;
    }
  }
  return { make, dialog: question && <FindingsDialog {...question} /> };
}
