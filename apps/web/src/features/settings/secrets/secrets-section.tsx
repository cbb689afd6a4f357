import { LockKeyhole, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { useSecrets } from '../use-secrets.ts';
import { SecretDialog } from './secret-dialog.tsx';
import { SecretRow } from './secret-row.tsx';
import { useVaultReaders } from './use-vault-readers.ts';

/** The credentials that tools send. */
export function SecretsSection(): ReactNode {
  const secrets = useSecrets();
  const readers = useVaultReaders('secrets');
  return (
    <SettingsSection
      title="Secrets"
      description="Credentials that tools send to your APIs. No model, run history or log ever sees one."
      action={
        <DialogButton needs="edit" variant="primary" icon={Plus} label="Add secret">
          {(close) => <SecretDialog onClose={close} />}
        </DialogButton>
      }
    >
      {readers.error && <Notice tone="failed">What uses these could not be read: {readers.error.message}</Notice>}
      <Card>
        <QueryBoundary query={secrets}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState icon={LockKeyhole} title="No secrets yet">
                Keep an API’s token here instead of writing it into a flow.
              </EmptyState>
            ) : (
              <ul aria-label="Secrets">
                {items.map((secret) => (
                  <SecretRow key={secret.name} secret={secret} readers={readers.data?.get(secret.name)} />
                ))}
              </ul>
            )
          }
        </QueryBoundary>
      </Card>
      <Card padded title="Using a secret">
        <p className="text-text-2">
          Importing an API tool moves its secrets here. You can also name one in a parameter of an HTTP Request node,
          such as its Authorization header. The value is put in as the call leaves, and is taken out of whatever comes
          back.
        </p>
        <CodeBlock code={`Bearer {{ secrets.${secrets.data?.[0]?.name ?? 'SHOP_TOKEN'} }}`} />
      </Card>
    </SettingsSection>
  );
}
