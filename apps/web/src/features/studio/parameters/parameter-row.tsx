import type { ApiParameter } from '@bridle/flow';
import { CircleX, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Cell, Row } from '../../../ui/table.tsx';
import { useStudio } from '../draft/studio-context.ts';
import { InlineText } from '../inline-text.tsx';
import { toggled } from '../selection.tsx';
import { ClassMenu } from './class-menu.tsx';
import { SourceCell } from './source-cell.tsx';

interface ParameterRowProps {
  parameter: ApiParameter;
  isSelected: boolean;
  /** The title of a check that it fails. */
  fault: string | undefined;
}

function Reason({ parameter: { reason, unsure }, fault }: Omit<ParameterRowProps, 'isSelected'>): ReactNode {
  if (!fault && !unsure) return reason;
  const Icon = fault ? CircleX : TriangleAlert;
  return (
    <span title={reason} className={`flex items-center gap-1.5 ${fault ? 'text-failed' : 'text-waiting'}`}>
      <Icon />
      {fault ? `Fails “${fault}”` : `Unsure: ${reason.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase())}`}
    </span>
  );
}

/** One parameter. Each of its cells saves as it is changed. */
export const ParameterRow = memo(function ParameterRow({ parameter, isSelected, fault }: ParameterRowProps): ReactNode {
  const { selection, editParameter } = useStudio();
  const { id, name, description } = parameter;
  return (
    <Row selected={isSelected} className="text-sm text-text-2 *:h-8.5 *:py-0.5">
      <Cell>
        <Checkbox
          aria-label={`Select ${name}`}
          checked={isSelected}
          onChange={(isOn) => selection.setState(({ selected }) => ({ selected: toggled(selected, [id], isOn) }))}
        />
      </Cell>
      <Cell mono className="font-semibold text-text wrap-anywhere">
        {name}
      </Cell>
      <Cell>{parameter.in}</Cell>
      <Cell>
        <SourceCell key={parameter.class} parameter={parameter} />
      </Cell>
      <Cell>
        <ClassMenu parameter={parameter} />
      </Cell>
      <Cell>
        <InlineText
          aria-label={`Description of ${name}`}
          placeholder={parameter.class === 'ai' ? 'Tell the model what to put here' : undefined}
          maxLength={4000}
          value={description}
          onCommit={(text) => editParameter({ id, description: text.trim() })}
        />
      </Cell>
      <Cell>
        <Reason parameter={parameter} fault={fault} />
      </Cell>
    </Row>
  );
});
