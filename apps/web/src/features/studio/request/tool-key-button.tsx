import { mcpNameOfTool } from '@bridle/flow';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { toastFailure } from '../../../ui/toast.tsx';
import { SetUpCard } from '../../endpoint/set-up-card.tsx';
import { type NewKey, useCreateKey } from '../../settings/keys/use-create-key.ts';
import { mcpSetUps } from '../../triggers/mcp/set-ups.ts';
import { useToolDraft } from '../draft/studio-context.ts';

/** Makes a key that calls this tool alone, and shows an assistant's set-up with it. */
export function ToolKeyButton(): ReactNode {
  const { name, parameters } = useToolDraft();
  const [newKey, setNewKey] = useState<NewKey>();
  const create = useCreateKey(setNewKey);
  const customer = parameters.some((parameter) => parameter.class === 'customer') ? 'customer-1' : undefined;

  return (
    <>
      <Button
        needs="publish"
        size="sm"
        icon={KeyRound}
        loading={create.isPending}
        onClick={() => create.mutate({ name: 'MCP key', tools: [name] }, { onError: toastFailure })}
      >
        Create key
      </Button>
      {newKey && (
        <Dialog
          size="lg"
          onOpenChange={() => setNewKey(undefined)}
          title="Copy this key now"
          description={`It is not shown again. It can call ${mcpNameOfTool(name)} and nothing else, and cannot approve. Revoke it in Settings → API keys.`}
        >
          <SetUpCard
            title="Add it to an assistant"
            snippets={mcpSetUps(location.origin, newKey.key, customer)}
            hasKey
          />
        </Dialog>
      )}
    </>
  );
}
