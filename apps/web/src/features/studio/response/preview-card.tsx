import { compileShape, estimateTokens, isJsonObject, mapValues } from '@bridle/flow';
import { type ReactNode, useMemo } from 'react';
import { formatCount } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { JsonText } from '../../runs/json-text.tsx';
import { useToolDraft } from '../draft/studio-context.ts';
import { showsEverything } from './shape-edits.ts';
import type { Sample } from './use-samples.ts';

const UNKNOWN = '(from the whole reply)';

function Bar({ label, tokens, of, colour }: { label: string; tokens: number; of: number; colour: string }): ReactNode {
  return (
    <>
      <span className="text-text-2">{label}</span>
      <span className={`h-1.5 min-w-1 rounded-pill ${colour}`} style={{ width: `${(100 * tokens) / of}%` }} />
      <span className="text-right font-medium tabular-nums">{formatCount(tokens)}</span>
    </>
  );
}

function Savings({ full, shown, isExcerpt }: { full: number; shown: number; isExcerpt: boolean }): ReactNode {
  const most = Math.max(full, shown, 1);
  const percent = Math.floor((100 * Math.abs(full - shown)) / Math.max(full, 1));
  return (
    <figure aria-label="Tokens" className="border-b px-4 py-2">
      <p className="flex items-baseline gap-2">
        <b className={`text-xl font-semibold ${shown < full ? 'text-succeeded' : 'text-text-3'}`}>{percent}%</b>{' '}
        <span className="flex-1 font-medium">
          {shown > full ? 'more' : 'fewer'} tokens {isExcerpt ? 'in the excerpt' : 'per call'}
        </span>
        <span className="text-sm text-text-3">Estimated</span>
      </p>
      <div className="mt-1 grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-0.5 text-sm">
        <Bar label={isExcerpt ? 'Excerpt' : 'Full response'} tokens={full} of={most} colour="bg-border-control" />
        <Bar label="Shown to AI" tokens={shown} of={most} colour="bg-succeeded" />
      </div>
    </figure>
  );
}

/** The sample as a model would get it, shaped by the gate's own code. */
export function PreviewCard({ sample }: { sample: Sample | undefined }): ReactNode {
  const { shape } = useToolDraft();
  const preview = useMemo(() => {
    if (sample === undefined) return undefined;
    const { body, excerpt: isExcerpt = false } = sample;
    const shaped = compileShape(shape)(body);
    const value = isExcerpt && isJsonObject(shaped) ? { ...shaped, ...mapValues(shape.derive, () => UNKNOWN) } : shaped;
    return { value, isExcerpt, full: estimateTokens(body), shown: estimateTokens(shaped) };
  }, [shape, sample]);
  const live = preview && (
    <span className="flex items-center gap-1.5 text-text-3">
      <span className="size-1.5 rounded-pill bg-succeeded" /> Live preview
    </span>
  );
  return (
    <Card title="What the AI sees" actions={live} className="sticky top-0 flex max-h-[80vh] flex-col">
      {showsEverything(shape) && (
        <Notice tone="waiting" className="rounded-none! px-4!">
          Nothing is hidden yet: the model gets every field. Switch off those that it should not read.
        </Notice>
      )}
      {preview && <Savings full={preview.full} shown={preview.shown} isExcerpt={preview.isExcerpt} />}
      <figure
        aria-label="What the AI sees"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        className="flex-[1_1_16rem] xl:basis-24 overflow-auto bg-surface-sunken px-4 py-2 font-mono text-sm/5 whitespace-pre-wrap wrap-anywhere contain-size"
      >
        {preview ? <JsonText value={preview.value} /> : <span className="font-sans text-text-3">No sample yet.</span>}
      </figure>
    </Card>
  );
}
