import type { ReportedFinding } from '@bridle/scan';
import type { ReactNode } from 'react';
import { Chip } from '../../ui/chip.tsx';
import { severityTones } from './severity.ts';

const titles: Record<ReportedFinding['category'], string> = {
  SSRF: 'Open host (SSRF)',
  SUPPLY_CHAIN_SANDBOX: 'Supply chain and sandbox',
  DATA_EXFILTRATION: 'Data exfiltration',
  PROMPT_INJECTION: 'Prompt injection',
  EXCESSIVE_AGENCY: 'Excessive agency',
  SECRET_EXPOSURE: 'Secret exposure',
  UNBOUNDED_SPEND: 'Unbounded spend',
};

interface FindingSummaryProps {
  /** `flow` is set for one in another flow than the open one. */
  finding: ReportedFinding & { flow?: string };
  isAccepted?: boolean;
  onClick?: () => void;
}

/** What a finding is, and where. */
export function FindingSummary({ finding, isAccepted, onClick }: FindingSummaryProps): ReactNode {
  const { category, severity, nodes, explanation, flow } = finding;
  const Summary = onClick ? 'button' : 'div';
  return (
    <Summary
      {...(onClick && { type: 'button', onClick })}
      className="grid w-full gap-1 rounded-chip px-2 py-1.5 text-left text-sm -outline-offset-2 wrap-anywhere enabled:hover:bg-surface-hover"
    >
      <span className="flex items-center gap-2 font-semibold">
        <Chip tone={isAccepted ? 'neutral' : severityTones[severity]}>{severity}</Chip>
        {titles[category]}
        {flow && ` in the live flow ${flow}`}
      </span>
      <span className="line-clamp-2 font-mono text-xs text-text-3">{nodes.join(' → ')}</span>
      <span className="text-text-2">{explanation}</span>
    </Summary>
  );
}
