import type { ProviderSummary } from '@bridle/api';
import { impliedProtocol, type ProviderKind, type ProviderProtocol } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { queryClient } from '../../../query-client.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input, SecretInput } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { useProviders } from '../use-providers.ts';
import { compatiblePresets, kindLabels, protocolLabels } from './presets.ts';

function keyHint(hasKey: boolean, keepsKey: boolean): string {
  if (keepsKey) return 'Leave this empty to keep the stored key.';
  if (hasKey) return 'The stored key is not sent to a new address, so enter it again.';
  return 'Stored encrypted, and never shown again.';
}

/** Adds a provider, or changes the one that is given. */
export function ProviderDialog({ stored, onClose }: { stored?: ProviderSummary; onClose: () => void }): ReactNode {
  const providers = useProviders().data;
  const { values, change, bind } = useFields({
    kind: stored?.kind ?? ('openai' as ProviderKind),
    name: stored?.name ?? '',
    baseUrl: stored?.baseUrl ?? '',
    apiKey: '',
  });
  const { kind } = values;
  const isCompatible = kind === 'openai-compatible';
  const suggestedName = isCompatible ? 'local' : kind;
  const name = values.name.trim() || suggestedName;
  const baseUrl = values.baseUrl.trim() || null;
  const kept = stored?.kind === kind && stored.baseUrl === baseUrl ? stored : undefined;
  const keepsKey = Boolean(kept?.hasKey);
  const [chosenProtocol, chooseProtocol] = useState<ProviderProtocol>();
  const protocol = chosenProtocol ?? kept?.protocol ?? impliedProtocol(baseUrl, kind);

  async function save(): Promise<void> {
    if (!stored && providers?.some((other) => other.name === name && !other.sharedBy)) {
      throw new Error(`There is already a provider "${name}". Edit that one, or choose another name.`);
    }
    const apiKey = values.apiKey.trim() || undefined;
    await api.call('PUT /api/providers/:name', { name, body: { kind, protocol, baseUrl, apiKey } });
    queryClient.removeQueries({ queryKey: ['GET /api/providers/:name/models', name] });
    await refresh('GET /api/providers');
  }

  function chooseKind(next: ProviderKind): void {
    // One vendor's key must not be sent to another's address.
    change({ kind: next, baseUrl: (next === stored?.kind && stored.baseUrl) || '', apiKey: '' });
    chooseProtocol(undefined);
  }

  return (
    <FormDialog
      title={stored ? `Edit ${stored.name}` : 'Add a provider'}
      submitLabel="Save provider"
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Kind">
        <Segmented value={kind} options={kindLabels} onChange={chooseKind} />
      </Field>
      {isCompatible && (
        <div className="flex items-center gap-1.5 text-sm text-text-3">
          <span className="mr-auto">Any server with OpenAI’s API</span>
          {compatiblePresets.map((preset) => (
            <Button
              key={preset.name}
              size="sm"
              className="text-text"
              onClick={() => change({ baseUrl: preset.baseUrl, name: stored?.name ?? preset.name })}
            >
              {preset.label}
            </Button>
          ))}
        </div>
      )}
      {!stored && (
        <Field label="Name" hint={`Agents name its models as ${name}/MODEL.`}>
          <Input mono placeholder={suggestedName} {...bind('name')} />
        </Field>
      )}
      <Field
        label="Base URL"
        hint={
          isCompatible ? 'As Bridle’s server reaches it. It usually ends in /v1.' : 'Only for a proxy or a gateway.'
        }
      >
        <Input mono required={isCompatible} placeholder={isCompatible ? '' : 'Optional'} {...bind('baseUrl')} />
      </Field>
      {protocol && (
        <Field label="Protocol" hint="OpenAI’s current models call tools only over Responses.">
          <Segmented value={protocol} options={protocolLabels} onChange={chooseProtocol} />
        </Field>
      )}
      <Field label="API key" hint={keyHint(Boolean(stored?.hasKey), keepsKey)}>
        <SecretInput
          required={!isCompatible && !keepsKey}
          placeholder={keepsKey ? '••••••••' : isCompatible ? 'Optional' : ''}
          {...bind('apiKey')}
        />
      </Field>
    </FormDialog>
  );
}
