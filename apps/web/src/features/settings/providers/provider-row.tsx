import type { ProviderSummary } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { Pencil, PlugZap, Server, Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { useAccount } from '../../auth/session.ts';
import { useNeededToChange } from '../../workspaces/use-needed-to-change.ts';
import { SettingRow } from '../setting-row.tsx';
import { kindLabels, protocolLabels } from './presets.ts';
import { ProviderDialog } from './provider-dialog.tsx';
import { ShareButton } from './share-button.tsx';

function ModelList({ models }: { models: string[] }): ReactNode {
  return (
    <>
      <Notice tone="succeeded">Connected. It offers {plural(models.length, 'model')}.</Notice>
      <ul aria-label="Models" className="flex max-h-40 flex-wrap gap-1 overflow-auto empty:hidden">
        {models.map((model) => (
          <li key={model} className="flex max-w-full">
            <Chip mono>{model}</Chip>
          </li>
        ))}
      </ul>
    </>
  );
}

/** One provider, with its connection test. */
export function ProviderRow({ provider }: { provider: ProviderSummary }): ReactNode {
  const { name, kind, protocol, baseUrl, hasKey, shared, sharedBy } = provider;
  const { admin } = useAccount();
  const needs = useNeededToChange('providers', name);
  const [editing, setEditing] = useState(false);
  const test = useMutation({ mutationFn: () => api.call('GET /api/providers/:name/models', { name }) });

  function edit(): void {
    test.reset();
    setEditing(true);
  }

  return (
    <SettingRow
      icon={kind === 'openai-compatible' ? Server : Sparkles}
      title={name}
      labels={
        <>
          <Chip>{kindLabels[kind]}</Chip>
          {protocol && <Chip>{protocolLabels[protocol]}</Chip>}
          {shared && <Chip tone="accent">Shared</Chip>}
        </>
      }
      detail={
        sharedBy
          ? `Shared by ${sharedBy}`
          : `${baseUrl ?? `${kindLabels[kind]}’s own API`} · ${hasKey ? 'Key stored' : 'No key'}`
      }
      actions={
        <>
          <Button needs="edit" size="sm" icon={PlugZap} loading={test.isPending} onClick={() => test.mutate()}>
            Test connection
          </Button>
          {!sharedBy && (
            <>
              {admin && <ShareButton provider={provider} />}
              <IconButton needs={needs} size="sm" icon={Pencil} label={`Edit ${name}`} onClick={edit} />
              <RemoveButton
                needs={needs}
                name={name}
                consequence={`${shared ? 'Everyone’s agents' : 'Agents'} that use its models fail until they are given another, in published flows too.`}
                onConfirm={() => api.call('DELETE /api/providers/:name', { name })}
                listedBy="GET /api/providers"
              />
            </>
          )}
        </>
      }
    >
      {test.error && <Notice tone="failed">{test.error.message}</Notice>}
      {test.data && <ModelList models={test.data.items} />}
      {editing && <ProviderDialog stored={provider} onClose={() => setEditing(false)} />}
    </SettingRow>
  );
}
