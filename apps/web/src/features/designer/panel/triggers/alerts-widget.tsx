import { asText } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { NoMailServer } from '../../../alerts/no-mail-server.tsx';
import { FlowPicker } from '../../../flows/flow-picker.tsx';
import { useFault, useSetting } from '../use-setting.ts';
import { LineControl, type WidgetProps } from '../widgets/plain-controls.tsx';
import { FaultNote, ListSetting } from '../widgets/row-list.tsx';

/** The address and the flow that are told of trouble. */
export default function AlertsWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting([...path, 'flow']);
  const [mail] = useSetting([...path, 'mail']);
  return (
    <ListSetting schema={schema}>
      <Field inline label="Mail to" error={useFault([...path, 'mail'])}>
        <LineControl path={[...path, 'mail']} schema={{}} />
      </Field>
      <NoMailServer addresses={mail ? [asText(mail)] : []} />
      <Field inline label="Run the flow" error={useFault([...path, 'flow'])}>
        <FlowPicker onlyLive none="None" value={asText(value)} onChange={(next) => setValue(next || undefined)} />
      </Field>
      <FaultNote path={path} shown={['mail', 'flow']} />
    </ListSetting>
  );
}
