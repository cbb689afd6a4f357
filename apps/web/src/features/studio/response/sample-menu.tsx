import { parseForeignJson } from '@bridle/flow';
import { ClipboardPaste, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatDayAndTime } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import type { Samples } from './use-samples.ts';

function PasteDialog({ choose, onClose }: Pick<Samples, 'choose'> & { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  return (
    <FormDialog
      size="lg"
      title="Paste a sample"
      description="It stays in this tab’s memory, and is sent nowhere. Only the paths that you switch on are saved."
      submitLabel="Use this sample"
      onSubmit={() => choose({ body: parseForeignJson(text, 'The sample') })}
      onClose={onClose}
    >
      <Field label="A response, as JSON">
        <Textarea mono required rows={12} autoComplete="off" value={text} onText={setText} />
      </Field>
    </FormDialog>
  );
}

/** Takes the sample from a run, or from the clipboard. */
export function SampleMenu({ samples: { chosen, fromRuns, choose } }: { samples: Samples }): ReactNode {
  return (
    <>
      {fromRuns.length > 0 && (
        <Menu
          trigger={
            <Button size="sm" variant="ghost" icon={History}>
              From a run
            </Button>
          }
        >
          {fromRuns.map((sample) => (
            <MenuItem key={sample.run} checked={sample.run === chosen?.run} onSelect={() => choose(sample)}>
              {formatDayAndTime(sample.at)} <span className="text-sm text-text-3">answered {sample.status}</span>
            </MenuItem>
          ))}
        </Menu>
      )}
      <DialogButton size="sm" variant="ghost" icon={ClipboardPaste} label="Paste a sample">
        {(close) => <PasteDialog choose={choose} onClose={close} />}
      </DialogButton>
    </>
  );
}
