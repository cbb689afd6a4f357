import { errorPort, type FlowProblem } from '@bridle/flow';
import type { Node, NodeProps } from '@xyflow/react';
import { clsx } from 'clsx';
import { CircleArrowUp, Hand } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { formatDuration, plural } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { ClassChip } from '../../../ui/class-chip.tsx';
import { IconTile } from '../../../ui/icon-tile.tsx';
import { StatusIcon, statusLooks } from '../../../ui/status.tsx';
import type { Point } from '../../canvas/geometry.ts';
import { cardMetrics } from '../../canvas/nesting.ts';
import { iconNamed } from '../../canvas/node-icon.tsx';
import { hasRow, type NodeShape } from '../../canvas/node-shape.ts';
import { Inlets, PortHandle } from '../../canvas/port-handle.tsx';
import type { Outcome } from '../../canvas/wires.ts';
import { hasErrors } from '../../flow/draft/problems.ts';
import { problemLook } from '../../flow/problem-list.tsx';
import type { ParameterClass } from '../tool-facts.ts';

/** All that one card shows. */
export type CardView = {
  id: string;
  position: Point;
  shape: NodeShape;
  classes: [ParameterClass, number][];
  asks: boolean;
  /** Set for one of the account's own tools. */
  own?: { version: number; latest: number; isPinned: boolean };
  problems: Pick<FlowProblem, 'severity' | 'detail'>[];
  outcome?: Outcome;
};
export type Card = Node<CardView, 'card'>;

function OutcomeLine({ outcome }: { outcome: Outcome }): ReactNode {
  const { status, milliseconds, modelSteps, calls, credits, toolCredits } = outcome;
  const count = modelSteps > 0 ? plural(modelSteps, 'step') : calls > 0 && plural(calls, 'call');
  return (
    <footer className="flex h-7 items-center gap-1 border-t px-3 text-xs whitespace-nowrap text-text-2">
      <StatusIcon status={status} />
      <span className="flex-1 truncate">
        {status === 'succeeded'
          ? milliseconds > 0
            ? formatDuration(milliseconds)
            : '<1 ms'
          : statusLooks[status].label}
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

const CardBody = memo(function CardBody({ view, isSelected }: { view: CardView; isSelected: boolean }): ReactNode {
  const { id, shape, classes, asks, own, problems, outcome } = view;
  const rows = shape.ports.filter(hasRow);
  const lending = shape.ports.find((port) => port.attaches);
  const failing = shape.ports.find((port) => port.id === errorPort.id && !port.stray);
  // Rows take the card's side, which leaves the heading for the error port.
  const besideHeading = shape.ports.filter(
    (port) => port.label === undefined || (port === failing && rows.some(({ stray }) => !stray)),
  );
  return (
    <div
      className="node-card"
      style={{ width: cardMetrics.width }}
      data-status={outcome?.status}
      data-selected={isSelected}
    >
      <header className="relative flex h-10 [--error-port-rise:50%] items-center gap-2 px-3">
        <IconTile icon={iconNamed(shape.icon)} solid={lending !== undefined} />
        <span className={clsx('truncate font-semibold', shape.isCode && 'font-mono text-sm')}>{shape.label}</span>
        <span className="min-w-0 flex-1 truncate text-right text-xs text-text-3">
          {shape.title !== shape.label && (!shape.isCode || own) && shape.title}
        </span>
        {own?.isPinned && <VersionChip {...own} />}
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
        {besideHeading.map((port) => (
          <PortHandle key={port.id} port={port} />
        ))}
      </header>
      {rows.length === 0 && (
        <p className="truncate px-3 pb-2.5 font-mono text-xs text-text-2">{shape.summary || shape.title}</p>
      )}
      {(classes.length > 0 || asks) && (
        <div className="flex flex-wrap gap-1 px-3 pb-2.5">
          {classes.map(([kind, count]) => (
            <ClassChip key={kind} kind={kind}>
              {count}
            </ClassChip>
          ))}
          {asks && (
            <Chip tone="waiting" icon={Hand} className="ml-auto">
              Approval
            </Chip>
          )}
        </div>
      )}
      {rows.map((port) => (
        <div
          key={port.id}
          className={clsx(
            'relative flex h-7 items-center justify-between gap-2 border-t px-3 text-xs',
            port.stray ? 'text-failed' : 'text-text-2',
          )}
        >
          <span className="truncate font-mono">{port.label}</span>
          <span className={clsx('max-w-20 shrink-0 truncate', outcome?.port === port.id && 'font-semibold text-text')}>
            {port.id}
          </span>
          <PortHandle port={port} />
        </div>
      ))}
      {outcome && <OutcomeLine outcome={outcome} />}
      {failing && !besideHeading.includes(failing) && <PortHandle port={failing} />}
      {lending && (
        <>
          <PortHandle port={lending} />
          <span className="pointer-events-none absolute top-full left-1/2 mt-2 ml-2.5 text-xs text-text-3">
            {lending.edges > 0 ? plural(lending.edges, 'tool') : lending.label}
          </span>
        </>
      )}
    </div>
  );
});

/** Any node of the designer, drawn from its spec. Moving it does not draw its body again. */
export function NodeCard({ data, selected }: NodeProps<Card>): ReactNode {
  return <CardBody view={data} isSelected={selected} />;
}
