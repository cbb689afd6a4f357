import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { useApi } from '../../../use-api.ts';
import { useAccount } from '../../auth/session.ts';
import { SettingRow } from '../setting-row.tsx';
import { KeyFacts, KeyLabels } from './key-facts.tsx';
import { RotateKeyDialog } from './rotate-key-dialog.tsx';
import type { NewKey } from './use-create-key.ts';

export interface NewKeyProps {
  newKey: NewKey | undefined;
  onNewKey: (key: NewKey | undefined) => void;
}

interface KeyListProps extends NewKeyProps {
  /** Lists only the limited keys that may run this flow. */
  flow?: string;
  /** Shown while there are none. */
  children: ReactNode;
}

/** API keys, each of which can be rotated or revoked, under the one that was just made. */
export function KeyList({ flow, newKey, onNewKey, children }: KeyListProps): ReactNode {
  const { email } = useAccount();
  const keys = useApi('GET /api/keys', { query: { flow } });

  async function revoke(id: string): Promise<void> {
    await api.call('DELETE /api/keys/:id', { id });
    if (id === newKey?.id) onNewKey(undefined);
    await refresh('GET /api/keys');
  }

  return (
    <>
      {newKey && (
        <section aria-label="New key" className="grid grid-cols-1 gap-2 border-b p-4">
          <Notice tone="succeeded">Copy this key now. It is not shown again.</Notice>
          <CodeBlock code={newKey.key} copyLabel="Copy key" />
        </section>
      )}
      <QueryBoundary query={keys}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="p-4 text-sm text-text-3">No keys yet. {children}</p>
          ) : (
            <ul aria-label="Keys">
              {items.map((key) => (
                <SettingRow
                  key={key.id}
                  icon={KeyRound}
                  title={key.name}
                  labels={<KeyLabels apiKey={key} />}
                  detail={<KeyFacts apiKey={key} flow={flow} />}
                  actions={
                    <>
                      {(key.user === null || key.user === email) && (
                        <DialogButton
                          needs={key.user === null ? 'publish' : undefined}
                          size="sm"
                          aria-label={`Rotate ${key.name} (${key.prefix}…)`}
                          label="Rotate"
                        >
                          {(close) => <RotateKeyDialog apiKey={key} onRotated={onNewKey} onClose={close} />}
                        </DialogButton>
                      )}
                      <RemoveButton
                        needs={key.user === null ? 'publish' : undefined}
                        verb="Revoke"
                        name={`${key.name} (${key.prefix}…)`}
                        consequence="Every caller that uses this key is refused from now on."
                        onConfirm={() => revoke(key.id)}
                      />
                    </>
                  }
                />
              ))}
            </ul>
          )
        }
      </QueryBoundary>
    </>
  );
}
