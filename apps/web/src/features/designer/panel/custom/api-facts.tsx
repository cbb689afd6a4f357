import { asText, hidesFields, protectedReference, type ReviewedTool } from '@bridle/flow';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../../format.ts';
import { ClassChip, classOrder } from '../../../../ui/class-chip.tsx';
import { Row } from '../widgets/row-list.tsx';

const approvals = { writes: 'Approval for writes', always: 'Approval for every call', never: 'No approval' };

/** The parameters that the reviewer closed, which no node can set. */
export function ClosedParameters({ tool }: { tool: ReviewedTool }): ReactNode {
  return tool.parameters
    .filter((parameter) => parameter.class !== 'ai')
    .sort((a, b) => classOrder.indexOf(a.class) - classOrder.indexOf(b.class))
    .map((parameter) => {
      const value = protectedReference(parameter)?.join('.') ?? asText(parameter.example);
      return (
        <Row key={parameter.id} label={parameter.name}>
          <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2 text-xs text-text-3">
            <span className="truncate">
              <span className="font-mono text-sm font-semibold text-text">{parameter.name}</span> {parameter.in}
            </span>
            <span className="row-span-2">
              <ClassChip kind={parameter.class} />
            </span>
            <code className="truncate" title={value}>
              {value}
            </code>
          </div>
        </Row>
      );
    });
}

/** What the reviewer decided about approval and about the reply. */
export function ReviewedGuards({
  tool: { approval, effect, shape },
  isHeld,
}: {
  tool: ReviewedTool;
  isHeld: boolean;
}): ReactNode {
  const shown = shape.show.length + Object.keys(shape.derive).length;
  const isWhole = !hidesFields(shape) || shape.show.includes('*');
  return (
    <dl className="mt-1 grid grid-cols-[5rem_minmax(0,1fr)] gap-2 text-sm [&>dt]:font-medium [&>dt]:text-text-2">
      <dt>Reviewed as</dt>
      <dd>
        {effect === 'write' ? 'Writes' : 'Reads'} · {approvals[approval]}
        {isHeld && <p className="text-waiting">Its server has loosened it, so every call waits for a person.</p>}
      </dd>
      <dt>Response</dt>
      <dd className="flex items-center gap-1.5">
        <Eye />
        {isWhole ? 'All fields' : plural(shown, 'field')} shown to AI
      </dd>
    </dl>
  );
}
