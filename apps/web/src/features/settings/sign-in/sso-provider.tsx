import type { SsoFields } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { Fingerprint, Pencil, PlugZap } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { SettingRow } from '../setting-row.tsx';
import { SsoDialog } from './sso-dialog.tsx';

/** The provider in use, with its test. */
export function SsoProvider({ settings }: { settings: SsoFields }): ReactNode {
  const { name, issuer, domains, required } = settings;
  const test = useMutation({ mutationFn: () => api.call('POST /api/sso/test') });
  const actions = (
    <>
      <Button size="sm" icon={PlugZap} loading={test.isPending} onClick={() => test.mutate()}>
        Test settings
      </Button>
      <DialogButton size="sm" iconOnly={Pencil} label={`Edit ${name}`}>
        {(close) => (
          <SsoDialog
            stored={settings}
            onClose={() => {
              test.reset();
              close();
            }}
          />
        )}
      </DialogButton>
      <RemoveButton
        name={name}
        consequence="Nobody can sign in with it any more, and people who have no password will need a reset link. Accounts and memberships stay."
        onConfirm={() => api.call('DELETE /api/sso')}
        listedBy="GET /api/sso"
      />
    </>
  );
  return (
    <ul aria-label="Identity provider">
      <SettingRow
        icon={Fingerprint}
        title={name}
        labels={required && <Chip tone="accent">Required</Chip>}
        detail={`${issuer} · For ${domains.join(', ') || 'people who have an account or an invite'}`}
        actions={actions}
      >
        {test.error && <Notice tone="failed">{test.error.message}</Notice>}
        {test.data && <Notice tone={test.data.ok ? 'succeeded' : 'failed'}>{test.data.detail}</Notice>}
      </SettingRow>
    </ul>
  );
}
