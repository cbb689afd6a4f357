import type { Json } from '@bridle/flow';
import { clsx } from 'clsx';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Note, Part } from '../detail/part.tsx';
import { prettyJson } from '../long-text.ts';
import { MarkedText } from '../marked-text.tsx';
import { ValueBox } from '../text-view.tsx';
import type { Aspect } from './difference.ts';

const LINES_SHOWN = 300;
const LINES_BEFORE = 40;

function linesOf(value: Json | undefined): string[] {
  if (value === undefined) return [];
  return (typeof value === 'string' ? value : prettyJson(value)).split('\n');
}

interface SideProps {
  title: string;
  value: Json | undefined;
  lines: string[];
  other: string[];
  tint: string;
}

function Side({ title, value, lines, other, tint }: SideProps): ReactNode {
  const firstChanged = useRef<HTMLDivElement>(null);
  const shared = useMemo(() => new Set(other), [other]);
  const parting = lines.findIndex((line, index) => line !== other[index]);
  const from = lines.length > LINES_SHOWN ? Math.max(0, parting - LINES_BEFORE) : 0;
  useEffect(() => {
    const line = firstChanged.current;
    const box = line?.parentElement;
    if (line && box && lines.length > LINES_BEFORE / 2) box.scrollTop = line.offsetTop - box.offsetTop - 60;
  }, [lines]);
  return (
    <Part title={title} copies={value}>
      <ValueBox>
        {value === undefined && <span className="font-sans text-text-3">None</span>}
        {lines.slice(from, from + LINES_SHOWN).map((line, offset) => {
          const isFirst = from + offset === parting;
          const isChanged = other.length > 0 && (isFirst || !shared.has(line));
          return (
            <div
              key={from + offset}
              ref={isFirst ? firstChanged : undefined}
              className={clsx('-mx-1 min-h-5 px-1', isChanged && tint)}
            >
              <MarkedText text={line} />
            </div>
          );
        })}
      </ValueBox>
      {lines.length > LINES_SHOWN && <Note>Only {LINES_SHOWN} of its lines are shown. A copy has them all.</Note>}
    </Part>
  );
}

/** A recorded value beside the replay's, with the lines that differ tinted. */
export function SideBySide({ aspect: { title, recorded, replayed } }: { aspect: Aspect }): ReactNode {
  const before = useMemo(() => linesOf(recorded), [recorded]);
  const after = useMemo(() => linesOf(replayed), [replayed]);
  const what = title.toLowerCase();
  return (
    <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
      <Side title={`Recorded ${what}`} value={recorded} lines={before} other={after} tint="bg-failed-bg" />
      <Side title={`Replayed ${what}`} value={replayed} lines={after} other={before} tint="bg-succeeded-bg" />
    </div>
  );
}
