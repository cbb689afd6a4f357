import { asText } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { Segmented } from '../../../../ui/segmented.tsx';
import { TagInput } from '../../../../ui/tag-input.tsx';
import { useChecked } from '../../../flow/draft/draft-context.tsx';
import { reviewedToolOf, toolOf } from '../../tool-facts.ts';
import { useFault, useNode, useSetting } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from './plain-controls.tsx';

const wording = {
  hosts: { any: 'Any public host', label: 'Allowed hosts', placeholder: 'api.example.com' },
  recipients: { any: 'Anyone', label: 'Allowed recipients', placeholder: '*@example.com' },
};

/** Where a tool may reach. No list and an empty list are opposites, so the choice is spelled out. */
export function AllowWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const tool = toolOf(useNode(), useChecked().tools);
  const { any, label, placeholder } = wording[tool?.reaches ?? 'hosts'];
  const entries = itemsOf(value).map(asText);
  const hasList = value !== undefined;
  return (
    <Field
      inline
      label={asText(schema.title)}
      error={useFault(path)}
      hint={hasList && entries.length === 0 && 'While the list is empty, every call is refused.'}
    >
      <Segmented
        value={hasList ? 'list' : 'any'}
        onChange={(mode) => setValue(mode === 'list' ? [] : undefined)}
        options={[
          { value: 'any', label: reviewedToolOf(tool) ? 'As reviewed' : any },
          { value: 'list', label: 'Only these' },
        ]}
      />
      {hasList && (
        <div className="col-start-2">
          <TagInput aria-label={label} value={entries} placeholder={placeholder} onChange={setValue} />
        </div>
      )}
    </Field>
  );
}
