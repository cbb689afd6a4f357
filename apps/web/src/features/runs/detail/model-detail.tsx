import {
  callResult,
  type ModelReply,
  type RunState,
  SCRIPTED_PROVIDER,
  type Step,
  splitModelId,
  usageOf,
} from '@bridle/flow';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { JsonText } from '../json-text.tsx';
import { askedCalls, modelStepNear, modelStepNumber, textOf, tokensOf } from '../steps.ts';
import { TextView, ValueBox } from '../text-view.tsx';
import { ErrorPart, Note, Part, TextPart, ValuePart } from './part.tsx';

interface ModelDetailProps {
  run: RunState;
  step: Step;
}

const cutShort: Partial<Record<ModelReply['finish'], string>> = {
  length: 'The model reached its token cap, so this answer is cut short.',
  content_filter: 'The provider withheld the model’s answer.',
};

function CallBox({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <ValueBox>
      <b className="font-semibold">{name}</b>
      {children}
    </ValueBox>
  );
}

function Told({ run, step }: ModelDetailProps): ReactNode {
  const before = modelStepNear(run, step, -1);
  if (!before) {
    return (
      <>
        <TextPart title="Instructions" text={step.instructions} />
        {step.recalled ? (
          <Note icon={History}>Reminded of {plural(step.recalled, 'message')} from earlier in this conversation.</Note>
        ) : null}
        <TextPart title="Prompt" text={step.prompt} />
        {step.attachments && <ValuePart title="Attachments" value={step.attachments} />}
      </>
    );
  }
  const calls = askedCalls(before);
  if (calls.length === 0)
    return <Note>It was told that its answer did not fit the output schema, and asked again.</Note>;
  return (
    <Part title="Model was told" hint={`the results of step ${modelStepNumber(before)}`}>
      {calls.map(({ name }, index) => {
        const call = run.steps.get(`${before.key}/${index}`);
        return (
          call && (
            <CallBox key={call.key} name={name}>
              <JsonText value={callResult(call)} />
            </CallBox>
          )
        );
      })}
    </Part>
  );
}

/** One step of a model: what it was told, and what it answered. */
export function ModelDetail({ run, step }: ModelDetailProps): ReactNode {
  const { model = '', reply } = step;
  const calls = askedCalls(step);
  const reasoning = reply?.parts.flatMap((part) => (part.type === 'reasoning' ? part.text : [])).join('\n\n');
  const { input = 0, output = 0 } = usageOf(step) ?? {};
  return (
    <>
      <p className="flex flex-wrap items-center gap-x-2 text-sm">
        <code className="wrap-anywhere">{model}</code>
        {splitModelId(model).provider === SCRIPTED_PROVIDER && <Chip>Scripted</Chip>}
        {tokensOf(step) !== undefined && (
          <span className="ml-auto text-text-3">{`${plural(input, 'token')} in, ${formatCount(output)} out`}</span>
        )}
      </p>
      {step.lostTokens && (
        <p className="text-sm text-text-3">
          {`${formatCount(step.lostTokens.input + step.lostTokens.output)} of these tokens gave no answer. What the provider did not report is estimated.`}
        </p>
      )}
      {step.error && <ErrorPart error={step.error} />}
      <Told run={run} step={step} />
      <TextPart title="Reasoning" text={reasoning} />
      <TextPart title="Model said" hint={!reply && 'so far'} text={textOf(step)} />
      {reply && cutShort[reply.finish] && (
        <Notice tone="waiting">
          {cutShort[reply.finish]}
          {reply.cause && ` Its reason: ${reply.cause}.`}
          {reply.droppedCalls && ` Not called: ${reply.droppedCalls.join(', ')}.`}
        </Notice>
      )}
      {calls.length > 0 && (
        <Part title="Model asked for" hint={plural(calls.length, 'call')}>
          {calls.map((call, index) => (
            <CallBox key={index} name={call.name}>
              <TextView text={call.arguments} />
            </CallBox>
          ))}
        </Part>
      )}
    </>
  );
}
