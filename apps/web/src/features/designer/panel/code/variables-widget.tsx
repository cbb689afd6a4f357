import { variableNameFault } from '@bridle/flow';
import type { ReactNode } from 'react';
import { KeyValues } from '../widgets/key-values.tsx';
import type { WidgetProps } from '../widgets/plain-controls.tsx';
import { FaultNote, ListSetting } from '../widgets/row-list.tsx';

/** What a code node is given, by name. */
export function VariablesWidget({ path, schema }: WidgetProps): ReactNode {
  return (
    <ListSetting schema={schema}>
      <KeyValues path={path} addLabel="Add a variable" nameFault={variableNameFault} />
      <FaultNote path={path} />
    </ListSetting>
  );
}
