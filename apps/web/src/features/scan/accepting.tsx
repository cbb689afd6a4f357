import type { BlockingFinding } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import type { ReactNode } from 'react';
import { Field } from '../../ui/field.tsx';
import { Input } from '../../ui/input.tsx';

/** The findings for which the server held a change back, if that is what this error says. */
export function findingsIn(error: unknown): BlockingFinding[] | undefined {
  return error instanceof ApiError && error.code === 'findings'
    ? (error.problem.findings as BlockingFinding[])
    : undefined;
}

interface AcceptingFieldsProps {
  title: string;
  reason: string;
  onReason: (reason: string) => void;
  /** The list of findings. */
  children: ReactNode;
}

/** Findings that hold a change back, and the place to say why they are acceptable. */
export function AcceptingFields({ title, reason, onReason, children }: AcceptingFieldsProps): ReactNode {
  return (
    <>
      <div className="rounded-control border">
        <p className="border-b px-3 py-1.5 text-sm font-medium">{title}</p>
        <div className="max-h-64 overflow-auto p-1">{children}</div>
      </div>
      <Field label="Reason for accepting" hint="Recorded with your address. It holds while a finding is unchanged.">
        <Input value={reason} maxLength={2000} placeholder="Why is this safe here?" onText={onReason} />
      </Field>
    </>
  );
}
