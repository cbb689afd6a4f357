import { estimateTokens, isJsonObject, type Json, readPath, type Step } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { ArrowUpRight, Scissors } from 'lucide-react';
import { type ReactNode, use, useMemo } from 'react';
import { formatCount, plural } from '../../../format.ts';
import { RunIdContext } from '../run-id-context.ts';
import { Note, ValuePart } from './part.tsx';

/** Of a reply that is a list, or has lists as fields, how many items a cap let through. */
function itemsKept(sample: Json, shaped: Json | undefined): string {
  const paths = isJsonObject(sample) ? Object.keys(sample).map((name) => [name]) : [[]];
  const cuts = paths.flatMap((path) => {
    const [all, kept] = [readPath(sample, path), readPath(shaped ?? null, path)];
    return Array.isArray(all) && Array.isArray(kept) && kept.length < all.length
      ? [`; ${kept.length} of ${all.length} items kept`]
      : [];
  });
  return cuts.join('');
}

/** An API tool's reply as it came, what shaping saved of it, and the way to shape it from this run. */
export function ShapingPart({ step }: { step: Step }): ReactNode {
  const { answered, sent, value, error } = step;
  const sample = answered?.sample;
  const run = use(RunIdContext);
  const [before, after] = useMemo(
    () => [estimateTokens(sample ?? ''), estimateTokens(value ?? error?.body ?? '')],
    [sample, value, error],
  );
  if (!answered || !sent) return null;
  return (
    <>
      {sample !== undefined && before > after && (
        <Note icon={Scissors}>
          Shaping saved {answered.excerpt ? 'at least' : 'about'} {plural(before - after, 'token')}:{' '}
          {formatCount(before)} → {formatCount(after)}
          {!answered.excerpt && itemsKept(sample, value)}.
        </Note>
      )}
      {sample !== undefined && (
        <ValuePart title="Reply before shaping" hint={answered.excerpt && 'an excerpt'} value={sample} />
      )}
      <Link to="/tools/api/$name" params={{ name: sent.tool }} search={{ run }} className="link self-start text-sm">
        Shape the response from this run <ArrowUpRight />
      </Link>
    </>
  );
}
