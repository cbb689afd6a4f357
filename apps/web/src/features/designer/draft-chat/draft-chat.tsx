import type { RunState } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { MessageSquare, RotateCcw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { ClassChip } from '../../../ui/class-chip.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { Field } from '../../../ui/field.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Composer } from '../../chat/composer/composer.tsx';
import { Transcript } from '../../chat/turn/transcript.tsx';
import type { Message } from '../../chat/turn/turn.ts';
import { usePolledRun } from '../../chat/turn/use-polled-run.ts';
import { CustomerPicker } from '../../customers/customer-picker.tsx';
import { readsOf } from '../../endpoint/example-input.ts';
import { useChecked, useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { hasErrors } from '../../flow/draft/problems.ts';
import { ProblemGate } from '../../flow/problem-gate.tsx';
import { testMemory } from '../../flow/test-memory.ts';
import { DraftTurn } from './draft-turn.tsx';
import { useKeptChat } from './use-kept-chat.ts';

// randomUUID is missing from a page that is served over plain HTTP.
const newConversation = (): string => `draft-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

/** A conversation with the draft. Each message is a test run, and `run` is the one that the canvas shows. */
export function DraftChat({ run }: { run: RunState | undefined }): ReactNode {
  const draft = useDraft();
  const { slug, store } = draft;
  const [chat, setChat] = useKeptChat();
  const runId = useDraftState((state) => state.runId);
  const { flow, problems, tools } = useChecked();
  const [chosen, setCustomer] = useState(() => localStorage.getItem(testMemory(slug).customer) ?? '');
  const customer = chat?.customer ?? chosen;
  const send = useMutation({
    async mutationFn({ text: message, attachments }: Message) {
      const { conversation = newConversation(), turns = [] } = chat ?? {};
      const takesFiles = readsOf(flow, tools).some(([root, field]) => root === 'input' && field === 'attachments');
      // It would answer as if it had seen them.
      if (attachments.length > 0 && !takesFiles)
        throw new Error('This flow takes no files. Set an agent’s Attachments to {{ input.attachments }}.');
      const input = { message, ...(takesFiles && { attachments }) };
      const body = { input, conversation, customer: customer || undefined };
      const { id } = await draft.act((seen) =>
        api.call('POST /api/flows/:slug/test', { slug, body: { ...body, ...seen } }),
      );
      setChat({ conversation, customer, turns: [...turns, { id, message }] });
    },
  });
  const latest = chat?.turns.at(-1)?.id;
  const stop = useMutation({ mutationFn: () => api.call('POST /api/runs/:id/cancel', { id: latest ?? '' }) });
  const isFollowed = latest !== undefined && latest === runId;
  const polled = usePolledRun(isFollowed ? undefined : latest).data;
  const isRunning = (isFollowed ? (run?.status ?? 'running') : polled?.status) === 'running';
  const isBlocked = hasErrors(problems);
  const failure = send.error ?? (isRunning ? stop.error : null);

  function startOver(): void {
    setCustomer(customer);
    setChat(undefined);
  }

  return (
    <aside data-chat aria-label="Chat with the draft" className="flex w-panel shrink-0 flex-col border-l bg-surface">
      <header className="flex h-11 shrink-0 items-center gap-1 border-b pr-2.5 pl-4">
        <h2 className="flex-1 font-semibold">Chat with the draft</h2>
        <Button
          size="sm"
          variant="ghost"
          icon={RotateCcw}
          disabled={!chat || isRunning || send.isPending}
          onClick={startOver}
        >
          Start over
        </Button>
        <IconButton icon={X} label="Close the chat" onClick={() => store.setState({ isChatOpen: false })} />
      </header>
      <Transcript latest={latest}>
        {!chat && (
          <EmptyState icon={MessageSquare} title="Talk to this flow">
            Each message is a test run, read as <code className="text-sm">input.message</code> and{' '}
            <code className="text-sm">input.attachments</code>. Tool calls are real, and are charged.
          </EmptyState>
        )}
        {chat?.turns.map((turn) => (
          <DraftTurn
            key={turn.id}
            {...turn}
            isFollowed={turn.id === runId}
            live={turn.id === runId ? run : undefined}
          />
        ))}
      </Transcript>
      <div className="grid grid-cols-1 gap-2 px-3 pb-3">
        {!flow.nodes.some(({ config }) => config.memory) && (
          <Notice>No agent has Memory on, so each message stands alone.</Notice>
        )}
        {isBlocked && <ProblemGate onJump={() => send.reset()} />}
        {failure && <Notice tone="failed">{failure.message}</Notice>}
        {!chat && (
          <Field inline label="Customer">
            <CustomerPicker value={customer} onChange={setCustomer} />
          </Field>
        )}
        <Composer
          place={`flow:${slug}`}
          placeholder="Write as a caller would"
          canSend={!isBlocked && !isRunning && !send.isPending}
          onSend={(message) =>
            send.mutateAsync(message).then(
              () => true,
              () => false,
            )
          }
          onStop={isRunning ? () => stop.mutate() : undefined}
        >
          {chat?.customer && <ClassChip kind="customer">{chat.customer}</ClassChip>}
        </Composer>
      </div>
    </aside>
  );
}
