import type { Step } from '@bridle/flow';
import type { ComponentProps, ReactNode } from 'react';
import { formatCount, formatDuration } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { statusLooks } from '../../../ui/status.tsx';
import { iconNamed } from '../../canvas/node-icon.tsx';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { workingTime } from '../../runs/steps.ts';
import { useToolIcon } from '../../tools/tool-icon.ts';

type NodeChipProps = Pick<ComponentProps<typeof Chip>, 'tone' | 'icon' | 'children'> & { node: string; title?: string };

/** A node of the run, which opens its panel. One inside a sub-flow opens that of the node which called it. */
export function NodeChip({ node, title, children, ...look }: NodeChipProps): ReactNode {
  const draft = useDraft();
  const [own = node] = node.split('/');
  return (
    <button type="button" className="flex max-w-full" title={title} onClick={() => draft.show(own, 'last')}>
      <Chip {...look}>
        <span className="font-mono font-semibold">{node.replaceAll('/', ' › ')}</span>{' '}
        <span className="font-normal">{children}</span>
      </Chip>
    </button>
  );
}

/** One call, or all that a node made inside a loop, with how many of them did not succeed. */
export function CallChip({ steps }: { steps: Step[] }): ReactNode {
  const others = steps.filter(({ status }) => status !== 'succeeded');
  const step = (others.find(({ error }) => error) ?? others[0] ?? steps[0]) as Step;
  const { icon, tone, label } = statusLooks[step.status];
  const toolIcon = useToolIcon(step.sent?.tool ?? '');
  const took = others.length === 0 && step.end !== undefined && formatDuration(workingTime(step, step.end));
  const counts = [...Map.groupBy(others, ({ status }) => status)].map(
    ([status, { length }]) => `${formatCount(length)} ${statusLooks[status].label.toLowerCase()}`,
  );
  return (
    <NodeChip
      node={step.node}
      title={step.error?.detail}
      tone={took ? 'neutral' : tone}
      icon={took ? iconNamed(toolIcon) : icon}
    >
      {steps.length > 1 ? [`×${formatCount(steps.length)}`, ...counts].join(' · ') : took || label}
    </NodeChip>
  );
}
