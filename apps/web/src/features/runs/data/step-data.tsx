import type { Json, RunState, Step } from '@bridle/flow';
import { type ReactNode, useMemo } from 'react';
import { Dialog } from '../../../ui/dialog.tsx';
import { ErrorPart, Note, ValuePart } from '../detail/part.tsx';
import { pathLabel } from '../levels/ran-flows.ts';
import { inputsOf, type RanNodes } from './step-inputs.ts';

interface StepDataProps {
  run: RunState;
  /** Without one, the run as a whole. */
  step: Step | undefined;
  nodes: RanNodes;
}

/** What a step read, beside what it gave. In a narrow place, above it. */
export function StepData({ run, step, nodes, height }: StepDataProps & { height: string }): ReactNode {
  const input = useMemo((): { value: Json; hint?: string } | undefined => {
    if (!step) return { value: run.input };
    const inputs = inputsOf(run, step, nodes);
    const [first, ...others] = Object.entries(inputs);
    return first && (others.length > 0 ? { value: inputs } : { hint: first[0], value: first[1] });
  }, [run, step, nodes]);
  const { error } = step ?? run;
  const output = step ? step.value : run.output;
  return (
    <div className="@container">
      <div className="grid grid-cols-1 items-start gap-4 @xl:grid-cols-2">
        {input ? <ValuePart title="Input" height={height} {...input} /> : <Note>It read no data of this run.</Note>}
        {error ? (
          <ErrorPart error={error} />
        ) : output === undefined ? (
          <Note>It has given nothing.</Note>
        ) : (
          <ValuePart title="Output" height={height} value={output} />
        )}
      </div>
    </div>
  );
}

export function StepDataDialog({ onClose, ...props }: StepDataProps & { onClose(): void }): ReactNode {
  const { step } = props;
  const pass = step?.pass === undefined ? '' : `, pass ${step.pass}`;
  return (
    <Dialog size="xl" onOpenChange={onClose} title={step ? `${pathLabel(step.node)}${pass}` : 'The whole run'}>
      <StepData {...props} height="max-h-[52vh]" />
    </Dialog>
  );
}
