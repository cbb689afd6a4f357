import type { RunStream } from '@bridle/sdk';
import { RunReader } from '../runs/run-reader.ts';
import { type Turn, turnOf } from './turn/turn.ts';

/** Shows a turn as its events arrive, at most once a frame, until its connection ends. Gives what it showed last. */
export async function followTurn({ run, events }: RunStream, show: (turn: Turn) => void): Promise<Turn | undefined> {
  const reader = new RunReader();
  let shown: Turn | undefined;
  let frame: number | undefined;
  function paint(): void {
    if (frame === undefined) return;
    cancelAnimationFrame(frame);
    frame = undefined;
    shown = turnOf(run, reader.snapshot());
    show(shown);
  }
  try {
    for await (const event of events) {
      reader.read(event);
      frame ??= requestAnimationFrame(paint);
    }
  } catch {
    // A broken connection leaves the turn running, as does one that was closed early.
  }
  paint();
  return shown;
}
