import type { ApiParameter } from '@bridle/flow';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { toastFailure } from '../../../ui/toast.tsx';
import { CommitInput } from '../../flow/commit-input.tsx';
import type { Studio } from '../draft/studio-context.ts';
import { SecretSourceDialog } from '../parameters/secret-source-dialog.tsx';
import { editAll, nameForSecret, type SharedParameter, sharedParameters } from './shared-parameters.ts';

interface SharedProps {
  shared: SharedParameter;
  first: ApiParameter;
}

function SharedHost({ shared }: SharedProps): ReactNode {
  return (
    <CommitInput
      aria-label="Host"
      placeholder="Fill in the host, such as https://api.example.com"
      value={shared.origin}
      onCommit={(example) => editAll(shared, { example }).catch(toastFailure)}
    />
  );
}

function SharedSecret({ shared, first: { name } }: SharedProps): ReactNode {
  const [secret, ...others] = new Set(shared.members.map(({ parameter }) => parameter.secret));
  const state = others.length > 0 ? 'Not the same for all' : secret ? `secrets.${secret}` : 'No secret yet';
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <span className={secret && others.length === 0 ? 'font-mono wrap-anywhere' : 'text-waiting'}>{state}</span>
      <DialogButton size="sm" aria-label={`Choose the secret for ${name}`} label="Choose the secret">
        {(close) => (
          <SecretSourceDialog
            name={name}
            secret={secret}
            onSave={(choice) => editAll(shared, { secret: nameForSecret(shared.origin, name), ...choice })}
            onClose={close}
          />
        )}
      </DialogButton>
    </div>
  );
}

/** What is decided once for all the tools: where they go, and how they sign in. */
export function SharedCard({ studios }: { studios: readonly Studio[] }): ReactNode {
  return (
    <Card title="Host and secret" hint="Set once for all the tools">
      {sharedParameters(studios).map((shared) => {
        const first = shared.members[0]?.parameter as ApiParameter;
        const isHost = first.in === 'host';
        const Editor = isHost ? SharedHost : SharedSecret;
        return (
          <div
            key={shared.key}
            className="grid items-center gap-x-4 gap-y-1 px-4 py-2 text-sm not-last:border-b md:grid-cols-[18rem_minmax(0,1fr)]"
          >
            <p className="text-text-3">
              <b className="font-semibold text-text">{isHost ? 'Host' : first.name}</b> of{' '}
              {plural(shared.members.length, 'tool')}
            </p>
            <Editor shared={shared} first={first} />
          </div>
        );
      })}
    </Card>
  );
}
