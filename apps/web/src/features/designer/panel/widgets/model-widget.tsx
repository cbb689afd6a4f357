import { asText, SCRIPTED_PROVIDER, splitModelId } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useId } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Notice } from '../../../../ui/notice.tsx';
import { Select } from '../../../../ui/select.tsx';
import { useProviderModels, useProviders } from '../../../settings/use-providers.ts';
import { useFault, useSetting } from '../use-setting.ts';
import type { WidgetProps } from './plain-controls.tsx';

/** A provider, and one of its models: picked from its list, or typed. */
export function ModelWidget({ path }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const fault = useFault(path);
  const listId = useId();
  const { provider, model } = splitModelId(asText(value));
  const isScripted = provider === SCRIPTED_PROVIDER;
  const providers = useProviders().data;
  const models = useProviderModels(providers?.find(({ name }) => name === provider)?.name);
  const options = [
    ...(providers ?? []).map(({ name, kind }) => ({ value: name, label: name, hint: kind })),
    { value: SCRIPTED_PROVIDER, label: 'Scripted', hint: 'calls no model' },
  ];
  return (
    <div className="grid gap-2">
      <Field inline label="Provider">
        <Select
          value={provider}
          options={options}
          onChange={(next) => setValue(`${next}/${next === SCRIPTED_PROVIDER ? 'turns' : ''}`)}
        />
      </Field>
      {(!isScripted || fault) && (
        <Field
          inline
          label="Model"
          error={fault}
          hint={models.error ? `Its models could not be listed: ${models.error.message}` : undefined}
        >
          <Input
            mono
            list={listId}
            value={model}
            placeholder={models.isFetching ? 'Listing models…' : 'Pick or type a model'}
            onText={(typed) => setValue(`${provider}/${typed.trim()}`)}
          />
          <datalist id={listId}>
            {models.data?.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </Field>
      )}
      {providers?.length === 0 && (
        <Notice>
          No real model is connected yet.{' '}
          <Link className="link" to="/settings/$section" params={{ section: 'providers' }}>
            Connect a model
          </Link>
        </Notice>
      )}
    </div>
  );
}
