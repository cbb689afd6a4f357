import type { FlowProblem, ParameterClass } from '@bridle/flow';
import type { Finding } from '@bridle/scan';
import type { Node } from '@xyflow/react';
import { clsx } from 'clsx';
import { CircleArrowUp, Pin, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatElapsed, plural } from '../../../../format.ts';
import { Chip } from '../../../../ui/chip.tsx';
import { IconTile } from '../../../../ui/icon-tile.tsx';
import { StatusIcon, statusLooks } from '../../../../ui/status.tsx';
import { iconNamed } from '../../../canvas/node-icon.tsx';
import type { NodeShape } from '../../../canvas/node-shape.ts';
import { Inlets } from '../../../canvas/port-handle.tsx';
import { hasErrors } from '../../../flow/draft/problems.ts';
import { problemLook } from '../../../flow/problem-list.tsx';
import type { NodeOutcome } from '../../../runs/node-outcomes.ts';
import { severityTones } from '../../../scan/severity.ts';

/** All that one card shows. */
export type CardView = {
  id: string;

  /** Whether no node is inside it. */
  isEmpty: boolean;
  /** Whether its value is pinned. */
  hasPin: boolean;
  shape: NodeShape;
  classes: [ParameterClass, number][];
  asks: boolean;
  /** Set for one of the workspace's own tools. */
  own?: { version: number; latest: number; isPinned: boolean };
  problems: Pick<FlowProblem, 'severity' | 'detail'>[];
  outcome?: NodeOutcome;
  /** The scan's open findings that end here, the worst first. */
  findings?: Pick<Finding, 'severity' | 'explanation'>[];
  /** Whether it is on the path of the finding on show. */
  isOnPath?: boolean;
};
export type Card = Node<CardView, 'card'>;
export type BodyProps = { view: CardView; isSelected: boolean };

/** What became of a node in the run on show. */
export function OutcomeLine({ outcome }: { outcome: NodeOutcome }): ReactNode {
  const { status, milliseconds, modelSteps, calls, credits, toolCredits } = outcome;
  const count = modelSteps > 0 ? plural(modelSteps, 'step') : calls > 0 && plural(calls, 'call');
  return (
    <footer className="flex h-7 items-center gap-1 border-t px-3 text-xs whitespace-nowrap text-text-2">
      <StatusIcon status={status} />
      <span className="flex-1 truncate">
        {status === 'succeeded' ? formatElapsed(milliseconds) : statusLooks[status].label}
        {count && <span className="text-text-3"> · {count}</span>}
      </span>
      {status !== 'skipped' && (
        <span className={credits + toolCredits > 0 ? 'text-text' : 'text-text-3'}>
          {toolCredits > 0 ? `${plural(toolCredits, 'credit')} in tools` : plural(credits, 'credit')}
        </span>
      )}
    </footer>
  );
}

function VersionChip({ version, latest }: { version: number; latest: number }): ReactNode {
  if (version === latest) return <Chip>v{version}</Chip>;
  const label = `v${version}, and v${latest} is newer`;
  return (
    <Chip tone="accent" icon={CircleArrowUp} role="img" aria-label={label} title={label}>
      v{version}
    </Chip>
  );
}

/** A node's name, marks and inlets. Children are the ports beside it. */
export function CardHeading({
  view,
  aside,
  children,
}: {
  view: CardView;
  aside: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { id, shape, own, problems, hasPin, findings } = view;
  return (
    <header className="relative flex h-10 [--error-port-rise:50%] items-center gap-2 px-3">
      <IconTile icon={iconNamed(shape.icon)} solid={shape.ports.some((port) => port.attaches)} />
      <span className={clsx('truncate font-semibold', shape.isCode && 'font-mono text-sm')}>{shape.label}</span>
      <span className="min-w-0 flex-1 truncate text-right text-xs text-text-3">{aside}</span>
      {hasPin && (
        <span role="img" aria-label="Pinned" title="Test runs use its pinned value" className="text-accent">
          <Pin className="fill-current" />
        </span>
      )}
      {own?.isPinned && <VersionChip {...own} />}
      {findings?.[0] && (
        <Chip
          tone={severityTones[findings[0].severity]}
          icon={ShieldAlert}
          role="img"
          aria-label={plural(findings.length, 'finding')}
          title={findings.map(({ explanation }) => explanation).join('\n')}
        >
          {findings.length}
        </Chip>
      )}
      {problems.length > 0 && (
        <Chip
          {...problemLook(hasErrors(problems))}
          role="img"
          aria-label={plural(problems.length, 'problem')}
          title={problems.map(({ detail }) => detail).join('\n')}
        >
          {problems.length}
        </Chip>
      )}

      <Inlets id={id} shape={shape} />
      {children}
    </header>
  );
}
