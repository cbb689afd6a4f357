import type { SecretSummary } from '@bridle/flow/api';
import { LockKeyhole } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime } from '../../../format.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { SettingRow } from '../setting-row.tsx';
import { SecretDialog } from './secret-dialog.tsx';

/** One secret, without its value. */
export function SecretRow({ secret }: { secret: SecretSummary }): ReactNode {
  const { name, origins, updatedAt } = secret;
  const [replacing, setReplacing] = useState(false);

  async function remove(): Promise<void> {
    await api.call('DELETE /api/secrets/:name', { name });
    await refresh('GET /api/secrets');
  }

  return (
    <SettingRow
      icon={LockKeyhole}
      title={<code className="font-mono">{name}</code>}
      detail={`Sent only to ${origins.join(', ')} · ${formatDayAndTime(updatedAt)}`}
      actions={
        <>
          <Button size="sm" aria-label={`Replace ${name}`} onClick={() => setReplacing(true)}>
            Replace
          </Button>
          <CopyButton text={`{{ secrets.${name} }}`} label={`Copy {{ secrets.${name} }}`} />
          <RemoveButton
            name={name}
            consequence="Tool calls that read it are refused from now on, in published flows too."
            onConfirm={remove}
          />
        </>
      }
    >
      {replacing && <SecretDialog stored={secret} onClose={() => setReplacing(false)} />}
    </SettingRow>
  );
}
