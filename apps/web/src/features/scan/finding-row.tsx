import { applyFix, type Finding, type Fix } from '@bridle/flow/scan';
import { useNavigate } from '@tanstack/react-router';
import { Check, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Chip } from '../../ui/chip.tsx';
import { toast } from '../../ui/toast.tsx';
import { useDraft } from '../flow/draft/draft-context.tsx';
import { severityTones } from './severity.ts';
import type { JudgedFinding } from './use-scan.ts';

const titles: Record<Finding['category'], string> = {
  SSRF: 'Open host (SSRF)',
  SUPPLY_CHAIN_SANDBOX: 'Supply chain and sandbox',
  DATA_EXFILTRATION: 'Data exfiltration',
  PROMPT_INJECTION: 'Prompt injection',
  EXCESSIVE_AGENCY: 'Excessive agency',
  SECRET_EXPOSURE: 'Secret exposure',
  UNBOUNDED_SPEND: 'Unbounded spend',
};

/** One finding, with its fix and its acceptance. With `onShow`, choosing it draws its path on the canvas. */
export function FindingRow({ finding, onShow }: { finding: JudgedFinding; onShow?: () => void }): ReactNode {
  const draft = useDraft();
  const navigate = useNavigate();
  const { category, severity, nodes, explanation, fingerprint, fix, acceptance } = finding;

  function show(): void {
    draft.store.setState({ shownFinding: fingerprint, selection: new Set() });
    onShow?.();
    void navigate({ to: '/flows/$slug', params: { slug: draft.slug } });
  }

  function mend(chosen: Fix): void {
    draft.edit((flow) => applyFix(flow, chosen));
    // The next scan is a moment away, and a fix is made once.
    draft.store.setState(({ findings }) => ({
      findings: findings?.filter((other) => other.fingerprint !== fingerprint),
    }));
    toast(`Changed ${chosen.node}. Undo takes it back.`, { tone: 'succeeded' });
  }

  const Summary = onShow ? 'button' : 'div';
  return (
    <>
      <Summary
        {...(onShow && { type: 'button', onClick: show })}
        className="grid w-full gap-1 rounded-chip px-2 py-1.5 text-left text-sm -outline-offset-2 wrap-anywhere enabled:hover:bg-surface-hover"
      >
        <span className="flex items-center gap-2 font-semibold">
          <Chip tone={acceptance ? 'neutral' : severityTones[severity]}>{severity}</Chip>
          {titles[category]}
        </span>
        <span className="line-clamp-2 font-mono text-xs text-text-3">{nodes.join(' → ')}</span>
        <span className="text-text-2">{explanation}</span>
      </Summary>
      {acceptance && (
        <p className="flex gap-1.5 px-2 pb-1.5 text-sm text-text-2 wrap-anywhere">
          <Check className="mt-0.5 text-succeeded" />
          Accepted by {acceptance.by}, {formatDayAndTime(acceptance.at)}: “{acceptance.reason}”
        </p>
      )}
      {fix && (
        <Button size="sm" icon={Wrench} className="mx-2 mb-1.5 max-w-[calc(100%-1rem)]" onClick={() => mend(fix)}>
          <span className="truncate">{fix.label}</span>
        </Button>
      )}
    </>
  );
}
