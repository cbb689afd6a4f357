import { asText, callResult, holdsMarker, type RunState, type Step } from '@bridle/flow';
import { Clock, EyeOff } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { formatDayAndTime } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { ValueFiles } from '../../../ui/value-files.tsx';
import { opensLevel } from '../levels/step-tree.ts';
import { httpStatusOf, modelStepNear } from '../steps.ts';
import { Decisions } from './history-parts.tsx';
import { ErrorNotice, ErrorPart, Note, Part, ValuePart } from './part.tsx';
import { PrintedParts } from './printed-parts.tsx';
import { RequestView, SentView } from './sent-view.tsx';
import { ShapingPart } from './shaping-part.tsx';
import { askedShare, seenShare } from './tallies.ts';

function Sent({ run, step }: { run: RunState; step: Step }): ReactNode {
  const call = step.sent ?? step.questions?.at(-1);
  const sent = call?.request ?? call?.arguments;
  const isMasked = useMemo(() => holdsMarker(asText(sent)), [sent]);
  if (!call || !sent) return null;
  const host = URL.parse(asText(sent.url))?.host;
  const version = step.sent?.version;
  const hint = [version && `by ${call.tool} v${version}`, host && `to ${host}`].filter(Boolean).join(' ');
  return (
    <Part title={run.replay ? 'Would send' : step.sent ? 'Sent' : 'Proposed'} hint={hint} copies={sent}>
      {call.request ? (
        <RequestView request={call.request} asked={step.asked} />
      ) : (
        <SentView tool={call.tool} sent={sent} asked={step.asked} />
      )}
      <ValueFiles value={call.arguments} />
      {isMasked && <Note icon={EyeOff}>Secret and customer values are never recorded.</Note>}
    </Part>
  );
}

function Result({ run, step }: { run: RunState; step: Step }): ReactNode {
  const result = useMemo(() => callResult(step), [step]);
  if (step.status !== 'succeeded' && !step.error) return null;
  if (step.type === 'node' && step.error) return <ErrorPart error={step.error} />;
  const status = httpStatusOf(step);
  const wasSeen = step.type === 'call' && modelStepNear(run, step, 1) !== undefined;
  const hint = status && (
    <>
      <Chip tone={step.error ? 'failed' : 'succeeded'}>HTTP {status}</Chip> {seenShare(step)}
    </>
  );
  return <ValuePart title={wasSeen ? 'Model saw' : 'Result'} hint={hint} value={result} />;
}

/** One tool call: what was asked for, what went out, and what came back. */
export function CallDetail({ run, step }: { run: RunState; step: Step }): ReactNode {
  return (
    <>
      {step.type === 'call' && step.error && <ErrorNotice error={step.error} />}
      {step.status === 'unknown' && (
        <Notice tone="waiting">This write was sent and no reply was recorded. It may or may not have happened.</Notice>
      )}
      {step.asked !== undefined && <ValuePart title="Model asked" hint={askedShare(step)} value={step.asked} />}
      <Sent run={run} step={step} />
      {step.error && !step.sent && !opensLevel(run.steps, step) && (
        <Note>Nothing was sent, and nothing was charged.</Note>
      )}
      {step.end === undefined && step.sleepsUntil !== undefined && (
        <Note icon={Clock}>Goes on: {formatDayAndTime(step.sleepsUntil)}</Note>
      )}
      <Decisions step={step} />
      <Result run={run} step={step} />
      <ShapingPart step={step} />
      <PrintedParts requests={step.requests} printed={step.printed} traceback={step.error?.traceback} />
    </>
  );
}
