import { asText, isJsonObject, type Json, type RunState, replyText, type Step } from '@bridle/flow';
import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { formatDuration } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { statusLooks } from '../../../ui/status.tsx';
import { iconNamed } from '../../canvas/node-icon.tsx';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { askedMessage } from '../../runs/detail/approval-detail.tsx';
import { workingTime } from '../../runs/steps.ts';
import { useToolIcon } from '../../tools/tool-icon.ts';

const SHOWN_CALLS = 40;
const SHOWN_CHARACTERS = 4000;

/** The steps that called a tool, or tried to. */
export function toolCalls(run: RunState): Step[] {
  return [...run.steps.values()].filter(
    (step) => step.type === 'call' || step.sent || (step.questions && askedMessage(step) === undefined),
  );
}

function Value({ value }: { value: Json }): ReactNode {
  const text = asText(value);
  if (text === '') return <span className="text-text-3">Nothing</span>;
  return (
    <span className={typeof value === 'string' ? undefined : 'font-mono text-xs'}>
      {text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}
    </span>
  );
}

function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-text-3">{label}</dt>
      <dd className="whitespace-pre-wrap wrap-anywhere">{children}</dd>
    </>
  );
}

function CallChip({ step }: { step: Step }): ReactNode {
  const draft = useDraft();
  const { icon, tone, label } = statusLooks[step.status];
  const toolIcon = useToolIcon(step.sent?.tool ?? '');
  const took = step.status === 'succeeded' && step.end !== undefined && formatDuration(workingTime(step, step.end));
  return (
    <button type="button" className="flex" title={step.error?.detail} onClick={() => draft.show(step.node, 'last')}>
      <Chip tone={took ? 'neutral' : tone} icon={took ? iconNamed(toolIcon) : icon}>
        <span className="font-mono font-semibold">{step.node}</span>{' '}
        <span className="font-normal">{took || label}</span>
      </Chip>
    </button>
  );
}

/** A run in three lines: what went in, what was called, and what came out or went wrong. */
export function RunStory({ run }: { run: RunState }): ReactNode {
  const draft = useDraft();
  const calls = toolCalls(run);
  const { error, input } = run;
  const speaking = [...run.steps.values()].findLast(({ type }) => type === 'model');
  const said = speaking?.reply ? replyText(speaking.reply) : speaking?.partialText;
  const fields = isJsonObject(input) ? Object.values(input) : [];
  return (
    <dl className="grid max-h-56 min-h-24 grid-cols-[48px_minmax(0,1fr)] content-start gap-2 overflow-auto border-t px-4 py-3 text-sm">
      <Line label="Input">
        <span className="line-clamp-2">
          <Value value={fields.length === 1 && typeof fields[0] === 'string' ? fields[0] : input} />
        </span>
      </Line>
      {calls.length > 0 && (
        <Line label="Calls">
          <span className="flex flex-wrap items-center gap-1.5">
            {calls.slice(-SHOWN_CALLS).map((step, index) => (
              <Fragment key={step.key}>
                {index > 0 ? <ChevronRight className="size-3 text-text-3" /> : calls.length > SHOWN_CALLS && '…'}
                <CallChip step={step} />
              </Fragment>
            ))}
          </span>
        </Line>
      )}
      {run.status === 'succeeded' ? (
        <Line label="Output">
          <Value value={run.output} />
        </Line>
      ) : (
        said && <Line label="Model">{said}</Line>
      )}
      {run.waitingMessage && <Line label="Told">{run.waitingMessage}</Line>}
      {error && run.status === 'failed' && (
        <Line label="Error">
          <span role="alert" className="text-failed">
            {error.detail}
          </span>{' '}
          {error.node && (
            <button type="button" className="link" onClick={() => draft.show(error.node ?? '', 'last')}>
              Go to {error.node}
            </button>
          )}
        </Line>
      )}
    </dl>
  );
}
