import { type ReactNode, useState } from 'react';
import { api } from '../../../../api.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { FormDialog } from '../../../../ui/form-dialog.tsx';
import { Switch } from '../../../../ui/switch.tsx';
import { useVaultReaders } from '../../../settings/secrets/use-vault-readers.ts';
import { useStudio, useToolDraft } from '../../../studio/draft/studio-context.ts';
import { CommandField } from '../../../studio/import/command-field.tsx';

/** Replaces the draft's request with another command's. */
export function PasteAgainDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { name, queue, selection } = useStudio();
  const [curl, setCurl] = useState('');
  const secrets = [...new Set(useToolDraft().parameters.flatMap(({ secret }) => secret ?? []))];
  const readers = useVaultReaders('secrets').data;
  const others = [...new Set(secrets.flatMap((secret) => readers?.get(secret) ?? []))].filter((each) => each !== name);
  const [wish, setWish] = useState<boolean>();
  const replaceSecrets = wish ?? (readers !== undefined && others.length === 0);

  async function replace(): Promise<void> {
    await queue.act(({ revision }) =>
      api.call('POST /api/tools/:name/import', { name, body: { curl, revision, replaceSecrets } }),
    );
    selection.setState({ selected: new Set() });
    void refresh('GET /api/secrets');
  }

  return (
    <FormDialog
      size="lg"
      title="Paste again"
      description="The request is replaced, and its parameters and behaviour are guessed afresh. The tool’s description, the response’s shape and published versions stay."
      submitLabel="Replace the request"
      onSubmit={replace}
      onClose={onClose}
    >
      <CommandField value={curl} onChange={setCurl} />
      {secrets.length > 0 && (
        <div className="grid gap-1">
          <Switch label={`A new token replaces ${secrets.join(', ')}`} checked={replaceSecrets} onChange={setWish} />
          <p className="text-sm text-text-3">
            {replaceSecrets ? 'Published versions send it at once.' : 'A new token becomes a secret of its own.'}
            {others.length > 0 && ` The stored one is also used by ${others.join(', ')}.`}
          </p>
        </div>
      )}
    </FormDialog>
  );
}
