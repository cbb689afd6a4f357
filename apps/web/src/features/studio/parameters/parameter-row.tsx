import type { ApiParameter } from '@bridle/flow';
import { CircleX, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { Cell, Row } from '../../../ui/table.tsx';
import { useStudio } from '../draft/studio-context.ts';
import { InlineText } from '../inline-text.tsx';
import { toggled } from '../selection.tsx';
import { ClassMenu } from './class-menu.tsx';
import { SourceCell } from './source-cell.tsx';

interface ParameterRowProps {
  parameter: ApiParameter;
  isSelected: boolean;
  /** Whether it is a field of its own, which can be renamed and removed. */
  isField: boolean;
  /** The title of a check that it fails. */
  fault: string | undefined;
}

/** In a narrow card, a row's cells stand under its name. */
const stacked =
  '@max-3xl:grid @max-3xl:grid-cols-[2.375rem_minmax(0,1fr)_auto_auto] @max-3xl:items-center @max-3xl:py-1.5 @max-3xl:*:h-auto';
const fullLine = '@max-3xl:col-[2/-1] @max-3xl:pl-0';

function Reason({ parameter: { reason, unsure }, fault }: Pick<ParameterRowProps, 'parameter' | 'fault'>): ReactNode {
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
export const ParameterRow = memo(function ParameterRow(props: ParameterRowProps): ReactNode {
  const { parameter, isSelected, isField, fault } = props;
  const { selection, queue, editParameter } = useStudio();
  const { id, name, description } = parameter;
  const kept = parameter.secret ? ' Its secret stays in the vault.' : '';
  return (
    <Row selected={isSelected} className={`text-sm text-text-2 *:h-8.5 *:py-0.5 ${stacked}`}>
      <Cell>
        <Checkbox
          aria-label={`Select ${name}`}
          checked={isSelected}
          onChange={(isOn) => selection.setState(({ selected }) => ({ selected: toggled(selected, [id], isOn) }))}
        />
      </Cell>
      <Cell mono className="px-0! font-semibold text-text wrap-anywhere">
        {isField && parameter.in !== 'auth' ? (
          <InlineText
            mono
            prose
            aria-label={`Name of ${name}`}
            className="text-text!"
            value={name}
            onCommit={(text) => editParameter({ id, name: text.trim() })}
          />
        ) : (
          <p className="px-[9px]">{name}</p>
        )}
      </Cell>
      <Cell>{parameter.in}</Cell>
      <Cell className={fullLine}>
        <SourceCell key={parameter.class} parameter={parameter} />
      </Cell>
      <Cell className="@max-3xl:col-[2/-1]">
        <ClassMenu parameter={parameter} />
      </Cell>
      <Cell className={fullLine}>
        <InlineText
          aria-label={`Description of ${name}`}
          placeholder={parameter.class === 'ai' ? 'Tell the model what to put here' : 'No description'}
          className={parameter.class === 'ai' ? undefined : '@3xl:not-hover:placeholder:text-transparent'}
          maxLength={4000}
          value={description}
          onCommit={(text) => editParameter({ id, description: text.trim() })}
        />
      </Cell>
      <Cell className="@max-3xl:col-[2/-1]">
        <Reason parameter={parameter} fault={fault} />
      </Cell>
      <Cell className="pl-0! @max-3xl:col-4 @max-3xl:row-1">
        {isField && (
          <RemoveButton
            name={name}
            consequence={`The request is sent without ${parameter.in === 'auth' ? 'Basic authentication' : 'it'} from the next version on.${kept}`}
            onConfirm={() => queue.edit({ remove: [id] })}
          />
        )}
      </Cell>
    </Row>
  );
});
