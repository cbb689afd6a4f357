import { specOfVersion } from '@bridle/flow';
import { Braces, Pencil } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Card } from '../../../ui/card.tsx';
import { ClassChip } from '../../../ui/class-chip.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Restricted } from '../../../ui/needs.tsx';
import { JsonView } from '../../runs/json-view.tsx';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';
import { InlineText } from '../inline-text.tsx';

const DESCRIPTION_ID = 'tool-description';

/** Puts the cursor in the tool's description. */
export function focusDescription(): void {
  document.getElementById(DESCRIPTION_ID)?.focus();
}

/** The tool's description, edited where it stands. */
export function DescriptionText(props: { id?: string; 'aria-label': string }): ReactNode {
  const { edit } = useStudio();
  return (
    <InlineText
      {...props}
      prose
      placeholder="Say what the tool does, and when the model should use it."
      maxLength={4000}
      value={useToolDraft().description}
      onCommit={(text) => edit({ description: text.trim() })}
    />
  );
}

/** All that a model learns of the tool: its name, its description and its AI-fillable parameters. */
export function ModelCard(): ReactNode {
  const { find } = useStudio();
  const draft = useToolDraft();
  const [isInFull, setInFull] = useState(false);
  const { name, description, parameters } = specOfVersion({ name: draft.name, version: null, definition: draft });
  const open = draft.parameters.filter((parameter) => parameter.class === 'ai');
  const actions = (
    <>
      <IconButton size="sm" icon={Braces} label="See it as the model does" onClick={() => setInFull(true)} />
      <IconButton needs="edit" size="sm" icon={Pencil} label="Edit the description" onClick={focusDescription} />
    </>
  );
  return (
    <Card title="What the model is told" actions={actions}>
      <figure aria-label="Signature" className="max-h-28 overflow-auto px-4 pt-2 font-mono text-sm/5.5 wrap-anywhere">
        <b className="font-semibold">{name}</b>(
        {open.map(({ id, argument, required }, index) => (
          <Fragment key={id}>
            {index > 0 && ', '}
            <button type="button" className="max-w-full rounded-chip" onClick={() => find([id])}>
              <ClassChip mono kind="ai" className="mx-0.5 -mt-px">
                {required ? argument : `${argument}?`}
              </ClassChip>
            </button>
          </Fragment>
        ))}
        )
      </figure>
      <div className="px-2 pt-0.5 pb-2">
        <Restricted needs="edit">
          <DescriptionText id={DESCRIPTION_ID} aria-label="Tool description" />
        </Restricted>
      </div>
      <Dialog
        size="lg"
        open={isInFull}
        onOpenChange={setInFull}
        title="What the model is told"
        description="The address, fixed values, customer values and secrets are no part of it."
      >
        <JsonView value={{ name, description, parameters }} />
      </Dialog>
    </Card>
  );
}
