import type { SecretSummary } from '@bridle/api';
import { LockKeyhole, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime } from '../../../format.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { SettingRow } from '../setting-row.tsx';
import { SecretDialog } from './secret-dialog.tsx';

/** One secret, without its value. `readers` are what uses it. */
export function SecretRow({ secret, readers }: { secret: SecretSummary; readers: string[] | undefined }): ReactNode {
  const { name, kind, origins, updatedAt } = secret;
  const reach =
    origins.length > 0
      ? `Sent only to ${origins.join(', ')}`
      : 'Sent nowhere until its tool has a host, or you replace it and name an origin';
  const usedBy = readers && `Used by ${readers.join(', ')}`;
  const [replacing, setReplacing] = useState(false);

  async function remove(): Promise<void> {
    await api.call('DELETE /api/secrets/:name', { name });
    await refresh('GET /api/secrets');
  }

  return (
    <SettingRow
      icon={LockKeyhole}
      title={<code className="font-mono">{name}</code>}
      labels={
        <>
          {kind === 'oauth2' && <Chip tone="secret">OAuth2 client</Chip>}
          {origins.length === 0 && (
            <Chip tone="waiting" icon={TriangleAlert}>
              No origin
            </Chip>
          )}
        </>
      }
      detail={[reach, usedBy, formatDayAndTime(updatedAt)].filter(Boolean).join(' · ')}
      actions={
        <>
          <Button size="sm" aria-label={`Replace ${name}`} onClick={() => setReplacing(true)}>
            Replace
          </Button>
          <CopyButton text={`{{ secrets.${name} }}`} label={`Copy {{ secrets.${name} }}`} />
          <RemoveButton
            name={name}
            consequence={`${usedBy ? `${usedBy}. ` : ''}Tool calls that read it are refused from now on, in published flows too.`}
            onConfirm={remove}
          />
        </>
      }
    >
      {replacing && <SecretDialog stored={secret} onClose={() => setReplacing(false)} />}
    </SettingRow>
  );
}
