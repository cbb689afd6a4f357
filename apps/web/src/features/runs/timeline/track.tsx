import type { StepStatus } from '@bridle/flow';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { formatDuration } from '../../../format.ts';
import { MarkedText } from '../marked-text.tsx';
import type { Span } from '../steps.ts';
import type { TimeScale } from './time-scale.ts';
import type { TimelineRow } from './timeline-rows.ts';

/** The columns that the timeline and the credits under it share: name, track, duration and credits. */
export const columns =
  'grid grid-cols-[minmax(0,1fr)_2rem_3.25rem_2.5rem] @xl:grid-cols-[minmax(0,16rem)_minmax(6rem,1fr)_3.75rem_2.75rem] items-center gap-x-2 px-4';

/** The share of the track that a label on the axis needs, once the track is 22rem wide. A narrower one has only its last. */
const LABEL_WIDTH = 0.15;
const REMARK_CHARACTERS = 80;

const percent = (share: number): string => `${share * 100}%`;

const statusColours: Partial<Record<StepStatus, string>> = {
  running: 'bg-running',
  waiting: 'bg-waiting',
  unknown: 'bg-waiting',
  failed: 'bg-failed',
  refused: 'bg-failed',
  cancelled: 'bg-skipped',
  diverged: 'bg-waiting',
};

function barLook({ step, question, nested, inside }: TimelineRow): string {
  if (question) return 'h-3 border border-dashed border-waiting bg-waiting-bg';
  const finished = step.sent ? 'bg-succeeded' : step.type === 'model' ? 'bg-text-3/75' : 'bg-text-2';
  return clsx(nested || inside ? 'h-1' : 'h-2.5', statusColours[step.status] ?? finished);
}

/** A row's bar, with its error or its arriving text on whichever side has more room. */
export function Bar({ row, span, scale }: { row: TimelineRow; span: Span; scale: TimeScale }): ReactNode {
  const { error, partialText } = row.step;
  const from = scale.position(span.start);
  const to = scale.position(span.end);
  const remark = error?.detail.slice(0, REMARK_CHARACTERS) ?? partialText?.slice(-REMARK_CHARACTERS);
  const room = Math.max(from, 1 - to);
  return (
    <>
      <span
        className={clsx('absolute min-w-0.5 rounded-xs', barLook(row))}
        style={{ left: `min(${percent(from)}, 100% - 2px)`, width: percent(to - from) }}
      />
      {remark && !row.question && room > LABEL_WIDTH * 2 && (
        <span
          className={clsx('absolute truncate px-2 text-xs @max-xl:hidden', error ? 'text-failed' : 'text-text-3')}
          style={{ maxWidth: percent(room), ...(room === from ? { right: percent(1 - from) } : { left: percent(to) }) }}
        >
          <MarkedText text={remark} />
        </span>
      )}
    </>
  );
}

/** The ticks' lines and the compressed waits, behind every row. */
export function Grid({ scale }: { scale: TimeScale }): ReactNode {
  return (
    <div aria-hidden className={clsx(columns, 'absolute inset-0')}>
      <div className="relative col-start-2 h-full">
        {scale.ticks.map(({ at }) => (
          <span key={at} className="absolute h-full border-l" style={{ left: percent(at) }} />
        ))}
        {scale.bands.map(({ from, to }) => (
          <span
            key={from}
            className="absolute h-full bg-waiting-bg/60"
            style={{ left: percent(from), width: percent(to - from) }}
          />
        ))}
      </div>
    </div>
  );
}

const shortDuration = (milliseconds: number): string => formatDuration(milliseconds).replace('.0 ', ' ');

/** The times above the track. A label that would run into another is left out. */
export function Axis({ scale: { ticks, bands, milliseconds } }: { scale: TimeScale }): ReactNode {
  const labelledBands = bands.filter(({ from, to }) => to - from > LABEL_WIDTH * 0.75);
  const isEndFree = labelledBands.every(({ to }) => to < 1 - LABEL_WIDTH);
  const ticksEnd = Math.min(labelledBands[0]?.from ?? 1, 1 - LABEL_WIDTH) - LABEL_WIDTH;
  return (
    <div className="@container relative flex h-full items-center whitespace-nowrap">
      {ticks
        .filter(({ at }, index) => at <= ticksEnd && (index % 2 === 0 || at / index >= LABEL_WIDTH))
        .map((tick) => (
          <span key={tick.at} className="absolute @max-[22rem]:hidden" style={{ left: percent(tick.at) }}>
            {shortDuration(tick.milliseconds)}
          </span>
        ))}
      {labelledBands.map((band) => (
        <span
          key={band.from}
          className="absolute -translate-x-1/2 text-waiting @max-[22rem]:hidden"
          style={{ left: percent((band.from + band.to) / 2) }}
        >
          +{shortDuration(band.milliseconds)}
        </span>
      ))}
      {isEndFree && <span className="absolute right-0 @max-[6rem]:hidden">{formatDuration(milliseconds)}</span>}
    </div>
  );
}
