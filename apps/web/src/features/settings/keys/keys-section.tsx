import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { KeyDialog } from './key-dialog.tsx';
import { KeyList } from './key-list.tsx';
import type { NewKey } from './use-create-key.ts';

/** The workspace's API keys that the person may see. */
export function KeysSection(): ReactNode {
  const [newKey, setNewKey] = useState<NewKey>();
  return (
    <SettingsSection
      title="API keys"
      description="Give each caller a key of its own, limited to the flows and tools that it runs."
      action={
        <DialogButton variant="primary" icon={Plus} label="New key">
          {(close) => <KeyDialog onCreated={setNewKey} onClose={close} />}
        </DialogButton>
      }
    >
      <Card>
        <KeyList newKey={newKey} onNewKey={setNewKey}>
          A script sends one in the header Authorization: Bearer KEY.
        </KeyList>
      </Card>
      <p className="text-sm text-text-3">
        The{' '}
        <Link to="/reference" className="link underline">
          API reference
        </Link>{' '}
        lists all that a key can call.
      </p>
    </SettingsSection>
  );
}
