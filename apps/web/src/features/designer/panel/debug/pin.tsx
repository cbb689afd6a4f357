import { type FlowNode, type Json, parseForeignJson, type RunState } from '@bridle/flow';
import { Pin } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../../../format.ts';
import { Button } from '../../../../ui/button.tsx';
import { Dialog } from '../../../../ui/dialog.tsx';
import { Field } from '../../../../ui/field.tsx';
import { Textarea } from '../../../../ui/textarea.tsx';
import type { Draft } from '../../../flow/draft/draft.ts';
import { useChecked, useDraft } from '../../../flow/draft/draft-context.tsx';
import { changeNode } from '../../../flow/draft/edits.ts';
import { useTyping } from '../../../flow/typing.ts';
import { lastStepOf } from '../../test-run/step-groups.ts';
import { outlineOfNode } from '../data/outlines.ts';
import { json } from '../notations.ts';

/** Pins are sent with every save of the draft, which must stay small enough to be saved. */
const MOST_PINNED_CHARACTERS = 2_000_000;
const PROMISE = 'Pins apply to test runs only, and never reach a published version.';

function setPin(draft: Draft, id: string, pinned: Json | undefined): void {
  draft.edit((flow) =>
    changeNode(flow, id, ({ pinned: _, ...node }) => (pinned === undefined ? node : { ...node, pinned })),
  );
}

/** Says that a node is pinned, and what that means. */
export function PinNotice({ node, onEdit }: { node: FlowNode; onEdit: () => void }): ReactNode {
  const draft = useDraft();
  return (
    <div className="grid gap-1 rounded-control border border-accent p-2 text-sm">
      <div className="flex items-center gap-1.5 font-medium text-accent">
        <Pin />
        <span className="flex-1">Output is pinned</span>
        <Button needs="edit" size="sm" onClick={onEdit}>
          Edit the pin
        </Button>
        <Button needs="edit" size="sm" onClick={() => setPin(draft, node.id, undefined)}>
          Unpin
        </Button>
      </div>
      <p className="text-text-2">The node does not run. {PROMISE}</p>
    </div>
  );
}

/** Asks for the value that stands in for a node, beginning with its pin, its last output, or its bare fields. */
export function PinDialog({ node, run, onClose }: { node: FlowNode; run?: RunState; onClose: () => void }): ReactNode {
  const draft = useDraft();
  const { tools } = useChecked();
  // A colleague's edit waits, since one that removes the node would close this.
  useTyping(true, () => true);
  const step = lastStepOf(run, node.id);
  const last = step?.status === 'succeeded' ? json.format(step.value ?? null) : undefined;
  const [text, setText] = useState(
    () => json.format(node.pinned) || last || json.format(outlineOfNode(node, tools) ?? {}),
  );
  const [fault, setFault] = useState<string>();

  function pin(): void {
    try {
      const value = parseForeignJson(text, 'The output');
      const others = draft.flow.nodes.filter(({ id }) => id !== node.id).map(({ pinned }) => pinned);
      if (JSON.stringify([value, others]).length > MOST_PINNED_CHARACTERS) {
        throw new Error(`A flow’s pins hold at most ${formatCount(MOST_PINNED_CHARACTERS)} characters. Shorten this.`);
      }
      setPin(draft, node.id, value);
      onClose();
    } catch (error) {
      setFault((error as Error).message);
    }
  }

  return (
    <Dialog
      onOpenChange={onClose}
      title={`Pin the output of ${node.id}`}
      description={`Test runs use this value, and do not run the node. ${PROMISE}`}
      onSubmit={pin}
      footer={
        last !== undefined &&
        text !== last && (
          <Button variant="ghost" className="mr-auto" onClick={() => setText(last)}>
            Use the last run’s
          </Button>
        )
      }
      action={{ label: 'Pin', icon: Pin }}
    >
      <Field
        label="Output"
        hint={text === last ? 'JSON, from the last test run. You may edit it.' : 'JSON.'}
        error={fault}
      >
        <Textarea
          mono
          rows={8}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            setFault(undefined);
          }}
        />
      </Field>
    </Dialog>
  );
}
