import { parseForeignJson } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import { CustomerPicker } from '../customers/customer-picker.tsx';
import { exampleInput } from '../endpoint/example-input.ts';
import { useChecked, useDraft } from './draft/draft-context.tsx';
import { hasErrors } from './draft/problems.ts';
import { ProblemGate } from './problem-gate.tsx';
import { testMemory } from './test-memory.ts';

function TestRunDialog({ onClose }: { onClose: () => void }): ReactNode {
  const draft = useDraft();
  const { slug } = draft;
  const checked = useChecked();
  const navigate = useNavigate();
  const memory = testMemory(slug);
  const [sample] = useState(() => JSON.stringify(exampleInput(draft.flow, checked.tools), null, 2));
  const [text, setText] = useState(() => localStorage.getItem(memory.input) ?? sample);
  const [customer, setCustomer] = useState(() => localStorage.getItem(memory.customer) ?? '');
  const isBlocked = hasErrors(checked.problems);
  const start = useMutation({
    async mutationFn() {
      const input = text.trim() ? parseForeignJson(text, 'The input') : {};
      await draft.saveNow();
      return api.call('POST /api/flows/:slug/test', { slug, body: { input, customer: customer.trim() || undefined } });
    },
    onSuccess({ id }) {
      draft.store.setState({ runId: id });
      // The browser's storage is small, and an unchanged sample should go on following the flow.
      if (text === sample || text.length > 100_000) localStorage.removeItem(memory.input);
      else localStorage.setItem(memory.input, text);
      localStorage.setItem(memory.customer, customer);
      onClose();
      void navigate({ to: '/flows/$slug', params: { slug } });
    },
  });
  const submit = (): void => {
    if (!isBlocked && !start.isPending) start.mutate();
  };
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Test run"
      description="Runs the draft. Its tool calls are real, and are charged."
      onSubmit={submit}
      footer={
        <>
          {text !== sample && (
            <Button variant="ghost" className="mr-auto" onClick={() => setText(sample)}>
              Reset the input
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" icon={Play} disabled={isBlocked} loading={start.isPending}>
            Run
          </Button>
        </>
      }
    >
      <Field label="Input" hint="JSON, as a caller would send it. Ctrl or ⌘ with Enter runs it.">
        <Textarea
          mono
          rows={5}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && (event.metaKey || event.ctrlKey) && submit()}
        />
      </Field>
      <Field label="Customer" hint="Optional. Tools read this customer’s id and stored fields.">
        <CustomerPicker value={customer} onChange={setCustomer} />
      </Field>
      <ProblemGate onJump={onClose} />
      {start.error && <Notice tone="failed">{start.error.message}</Notice>}
    </Dialog>
  );
}

/** Asks for an input, and runs the draft with it. */
export function TestRunButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Play} onClick={() => setOpen(true)}>
        Test run
      </Button>
      {isOpen && <TestRunDialog onClose={() => setOpen(false)} />}
    </>
  );
}
