import { applyFix, type Fix } from '@bridle/scan';
import { useNavigate } from '@tanstack/react-router';
import { Check, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';
import { useDraft } from '../flow/draft/draft-context.tsx';
import { FindingSummary } from './finding-summary.tsx';
import type { JudgedFinding } from './judged-finding.ts';
import { MoveCredentialsDialog } from './move-credentials-dialog.tsx';

/** One finding, with its fix and its acceptance. With `onShow`, choosing it draws its path on the canvas. */
export function FindingRow({ finding, onShow }: { finding: JudgedFinding; onShow?: () => void }): ReactNode {
  const draft = useDraft();
  const navigate = useNavigate();
  const [isMoving, setMoving] = useState(false);
  const { flow, fingerprint, fix, acceptance } = finding;

  function show(): void {
    draft.store.setState({ shownFinding: fingerprint, selection: new Set() });
    onShow?.();
    void navigate({ to: '/flows/$slug', params: { slug: draft.slug } });
  }

  function mend(chosen: Fix, secrets?: string[]): void {
    draft.edit((file) => applyFix(file, chosen, secrets));
    // The next scan is a moment away, and a fix is made once.
    draft.store.setState(({ findings }) => ({
      findings: findings?.filter((other) => other.fingerprint !== fingerprint),
    }));
    const done = secrets
      ? `Stored ${secrets.join(', ')}, which ${chosen.node} reads.`
      : `Changed ${chosen.node}. Undo takes it back.`;
    toast(done);
  }

  return (
    <>
      <FindingSummary finding={finding} isAccepted={Boolean(acceptance)} onClick={onShow && !flow ? show : undefined} />
      {acceptance && (
        <p className="flex gap-1.5 px-2 pb-1.5 text-sm text-text-2 wrap-anywhere">
          <Check className="mt-0.5 text-succeeded" />
          Accepted by {acceptance.by}, {formatDayAndTime(acceptance.at)}: “{acceptance.reason}”
        </p>
      )}
      {fix && (
        <Button
          needs="edit"
          size="sm"
          icon={Wrench}
          className="mx-2 mb-1.5 max-w-[calc(100%-1rem)]"
          onClick={() => (fix.moves ? setMoving(true) : mend(fix))}
        >
          <span className="truncate">{fix.label}</span>
        </Button>
      )}
      {isMoving && fix?.moves && (
        <MoveCredentialsDialog
          moves={fix.moves}
          onStored={(names) => mend(fix, names)}
          onClose={() => setMoving(false)}
        />
      )}
    </>
  );
}
