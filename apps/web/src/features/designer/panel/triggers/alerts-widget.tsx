import { asText } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { Select } from '../../../../ui/select.tsx';
import { NoMailServer } from '../../../alerts/no-mail-server.tsx';
import { useLiveFlow } from '../use-live-flow.ts';
import { useFault, useSetting } from '../use-setting.ts';
import { LineControl, type WidgetProps } from '../widgets/plain-controls.tsx';
import { FaultNote, ListSetting } from '../widgets/row-list.tsx';

/** The address and the flow that are told of trouble. */
export default function AlertsWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting([...path, 'flow']);
  const [mail] = useSetting([...path, 'mail']);
  const slug = asText(value);
  const { published = [] } = useLiveFlow('');
  const options = published.map((flow) => ({ value: flow.slug, label: flow.name, hint: flow.slug }));
  const unlisted = slug && !options.some((option) => option.value === slug) ? [slug] : [];
  return (
    <ListSetting schema={schema}>
      <Field inline label="Mail to" error={useFault([...path, 'mail'])}>
        <LineControl path={[...path, 'mail']} schema={{}} />
      </Field>
      <NoMailServer addresses={mail ? [asText(mail)] : []} />
      <Field inline label="Run the flow" error={useFault([...path, 'flow'])}>
        <Select
          value={slug}
          onChange={(next) => setValue(next || undefined)}
          options={[{ value: '', label: 'None' }, ...unlisted, ...options]}
        />
      </Field>
      <FaultNote path={path} shown={['mail', 'flow']} />
    </ListSetting>
  );
}
