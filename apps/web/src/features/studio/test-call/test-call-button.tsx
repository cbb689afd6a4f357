import type { ToolTest } from '@bridle/api';
import { type ApiParameter, asText, type JsonObject, requestLine, reviewOf, takesFiles } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Field } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { CustomerPicker } from '../../customers/customer-picker.tsx';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';
import type { Sample } from '../response/use-samples.ts';
import { valueOfText } from '../typed-values.ts';
import { ArgumentField } from './argument-field.tsx';
import { TestOutcome } from './test-outcome.tsx';

const modes = { model: 'As a model would call it', pasted: 'Exactly as pasted' };

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Calls the draft once, for real, and offers its reply as the sample. A write asks first. */
export function TestCallButton({ onReply }: { onReply: (sample: Sample) => void }): ReactNode {
  const { name, queue } = useStudio();
  const draft = useToolDraft();
  const [isOpen, setOpen] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const [mode, setMode] = useState('model');
  const [typed, setTyped] = useState(new Map<string, string>());
  const [customer, setCustomer] = useState('');
  const [outcome, setOutcome] = useState<ToolTest>();
  const isPasted = mode === 'pasted';
  // No file was pasted, so it is asked for in both modes.
  const open = draft.parameters.filter((each) => each.class === 'ai' && (!isPasted || takesFiles(each.schema)));
  const needsCustomer = !isPasted && draft.parameters.some((parameter) => parameter.class === 'customer');
  const textOf = ({ id, example }: ApiParameter): string => typed.get(id) ?? asText(example);

  function givenArguments(): JsonObject {
    const given = open.filter((parameter) => textOf(parameter) !== '');
    return Object.fromEntries(
      given.map((each) => [each.argument, valueOfText(textOf(each), each.schema, each.argument)]),
    );
  }

  const call = useMutation({
    async mutationFn() {
      setOutcome(undefined);
      const body = {
        arguments: givenArguments(),
        asImported: isPasted,
        customer: (needsCustomer && customer) || undefined,
      };
      // A test names no revision, so an empty edit first makes sure that the server's draft is the one in view.
      await queue.act(({ revision }) => api.call('PATCH /api/tools/:name', { name, body: { revision } }));
      const tested = await api.call('POST /api/tools/:name/test', { name, body });
      setOutcome(tested);
      if (tested.reply) onReply({ run: tested.run, ...tested.reply });
    },
  });

  const footer = (
    <>
      <span className="flex-1 text-sm text-text-3">
        The call is real, and is charged. Its reply becomes the sample.
      </span>
      <Button onClick={() => setOpen(false)}>Done</Button>
      <Button type="submit" variant="primary" icon={Play} loading={call.isPending}>
        Send
      </Button>
    </>
  );
  return (
    <>
      <Button needs="run" icon={Play} onClick={() => setOpen(true)}>
        Test call
      </Button>
      <Dialog
        size="lg"
        open={isOpen}
        onOpenChange={setOpen}
        title="Test call"
        footer={footer}
        onSubmit={() => (draft.effect === 'write' ? setAsking(true) : call.mutate())}
      >
        {reviewOf(draft).asImported && (
          <Segmented
            aria-label="How to call it"
            className="justify-self-start"
            value={mode}
            options={modes}
            onChange={setMode}
          />
        )}
        {isPasted && (
          <p className="text-text-2">Every parameter is sent with its example, and each secret comes from the vault.</p>
        )}
        <div className="grid grid-cols-2 gap-3 empty:hidden">
          {needsCustomer && (
            <Field label="Customer" hint="Whose values fill the customer parameters">
              <CustomerPicker value={customer} onChange={setCustomer} />
            </Field>
          )}
          {open.map((parameter) => (
            <ArgumentField
              key={parameter.id}
              parameter={parameter}
              text={textOf(parameter)}
              onChange={(text) => setTyped((earlier) => new Map(earlier).set(parameter.id, text))}
            />
          ))}
        </div>
        {(call.error || outcome) && (
          <div ref={scrollIntoView} className="grid grid-cols-1 gap-3">
            {call.error && <Notice tone="failed">{call.error.message}</Notice>}
            {outcome && <TestOutcome outcome={outcome} />}
          </div>
        )}
      </Dialog>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setAsking}
        title="Send this for real?"
        description={isAsking && `${requestLine(draft)} writes, and Bridle cannot undo it.`}
        confirmLabel="Send it"
        onConfirm={() => call.mutate()}
      />
    </>
  );
}
