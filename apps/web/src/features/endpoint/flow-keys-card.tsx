import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { Notice } from '../../ui/notice.tsx';
import { KeyList, type NewKeyProps } from '../settings/keys/key-list.tsx';
import { useCreateKey } from '../settings/keys/use-create-key.ts';

/** The limited keys that can run this flow. */
export function FlowKeysCard({ slug, ...props }: NewKeyProps & { slug: string }): ReactNode {
  const create = useCreateKey(props.onNewKey);
  const createButton = (
    <Button
      needs="publish"
      variant={props.newKey ? 'secondary' : 'primary'}
      icon={KeyRound}
      loading={create.isPending}
      onClick={() => create.mutate({ name: 'Endpoint key', flow: slug })}
    >
      Create key
    </Button>
  );
  return (
    <Card title="Keys" hint="That run this flow" actions={createButton}>
      {create.error && (
        <Notice tone="failed" className="m-4">
          {create.error.message}
        </Notice>
      )}
      <KeyList flow={slug} {...props}>
        A key made here can run this flow and read its own runs’ status and output. It cannot approve or change
        anything.
      </KeyList>
    </Card>
  );
}
