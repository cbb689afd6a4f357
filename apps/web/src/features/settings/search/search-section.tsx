import type { ChatSettings } from '@bridle/api';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Card } from '../../../ui/card.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { SecretInput } from '../../../ui/input.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { useAccount } from '../../auth/session.ts';
import { useChatSettings } from '../../chat/use-conversations.ts';
import { SettingRow } from '../setting-row.tsx';
import { SettingsSection } from '../settings-section.tsx';

const refreshSearch = (): Promise<void> => refresh('GET /api/chat/settings', 'GET /api/chat/tools');

function KeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [key, setKey] = useState('');
  return (
    <FormDialog
      title="Brave Search key"
      submitLabel="Save"
      onSubmit={() => api.call('PUT /api/search-key', { body: { key } }).then(refreshSearch)}
      onClose={onClose}
    >
      <Field label="API key" hint="It is never shown again.">
        <SecretInput autoFocus required value={key} onText={setKey} />
      </Field>
    </FormDialog>
  );
}

function SearchKey({ source }: { source: ChatSettings['search'] }): ReactNode {
  const { admin } = useAccount();
  const actions = (
    <>
      <DialogButton size="sm" label={source ? 'Replace the key' : 'Set a key'}>
        {(close) => <KeyDialog onClose={close} />}
      </DialogButton>
      {source === 'settings' && (
        <RemoveButton
          name="the search key"
          consequence="Searches no longer use it, for any workspace."
          onConfirm={() => api.call('DELETE /api/search-key').then(refreshSearch)}
        />
      )}
    </>
  );
  const state = source ? 'A key is set.' : 'No key is set, so conversations cannot search.';
  return (
    <ul aria-label="Search service">
      <SettingRow
        icon={Search}
        title="Brave Search"
        labels={source === 'environment' && <Chip>Set by BRAVE_API_KEY</Chip>}
        detail={admin ? state : `${state} Only an admin can change this.`}
        actions={admin && actions}
      />
    </ul>
  );
}

/** The key that web searches are made with. */
export function SearchSection(): ReactNode {
  return (
    <SettingsSection
      title="Web search"
      description="The service that Chat searches with, for every workspace on this server."
    >
      <Card>
        <QueryBoundary query={useChatSettings()}>{({ search }) => <SearchKey source={search} />}</QueryBoundary>
      </Card>
    </SettingsSection>
  );
}
