import type { Json, RunError } from '@bridle/flow';
import { Info, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { SectionHeader } from '../../../ui/section.tsx';
import { ValueView } from '../data/value-view.tsx';
import { JsonView } from '../json-view.tsx';
import { MarkedText } from '../marked-text.tsx';
import { TextView, ValueBox } from '../text-view.tsx';

interface PartProps {
  title: string;
  hint?: ReactNode;
}

/** The column of a panel's parts. */
export function Parts({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-col gap-4 px-4 py-3.5">{children}</div>;
}

/** A titled part of a panel. `copies` is what its copy button takes. */
export function Part({ title, hint, copies, children }: PartProps & { copies?: Json; children: ReactNode }): ReactNode {
  const text = (): string => (typeof copies === 'string' ? copies : JSON.stringify(copies, null, 2));
  return (
    <section aria-label={title} className="flex flex-col gap-1.5">
      <SectionHeader
        title={title}
        hint={hint}
        className="min-h-6"
        actions={
          copies !== undefined &&
          copies !== '' && <CopyButton text={text} label={`Copy ${title.toLowerCase()}`} className="-mr-1" />
        }
      />
      {children}
    </section>
  );
}

/** A part that holds JSON, with its lists as tables of at most this `height`. */
export function ValuePart({ value, height, ...part }: PartProps & { value: Json; height?: string }): ReactNode {
  return (
    <Part {...part} copies={value}>
      <ValueView label={part.title} value={value} height={height} />
    </Part>
  );
}

/** A part that holds text, or nothing when there is none. */
export function TextPart({ text, ...part }: PartProps & { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Part {...part} copies={text}>
      <ValueBox prose>
        <TextView text={text} />
      </ValueBox>
    </Part>
  );
}

/** The cause of a failure. */
export function ErrorNotice({ error }: { error: RunError }): ReactNode {
  return (
    <Notice tone="failed">
      <MarkedText text={error.detail} />
    </Notice>
  );
}

/** A failure, with what the other side replied. */
export function ErrorPart({ error }: { error: RunError }): ReactNode {
  const hint = <code>{[error.code, error.node].filter(Boolean).join(' at ')}</code>;
  return (
    <Part title="Error" hint={hint} copies={error.detail}>
      <ErrorNotice error={error} />
      {error.body !== undefined && <JsonView value={error.body} />}
    </Part>
  );
}

/** A dimmed remark. */
export function Note({ icon: Icon = Info, children }: { icon?: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <p className="flex gap-1.5 text-sm text-text-3">
      <Icon className="mt-0.5" />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </p>
  );
}
