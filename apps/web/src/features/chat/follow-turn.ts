import type { RunStream } from '@bridle/sdk';
import { RunReader } from '../runs/run-reader.ts';
import { type Turn, turnOf } from './turn/turn.ts';

/** Shows a turn as its events arrive, at most once a frame, until its connection ends. */
export async function followTurn({ run, events }: RunStream, show: (turn: Turn) => void): Promise<void> {
  const reader = new RunReader();
  let frame: number | undefined;
  function paint(): void {
    if (frame === undefined) return;
    cancelAnimationFrame(frame);
    frame = undefined;
    show(turnOf(run, reader.snapshot()));
  }
  try {
    for await (const event of events) {
      reader.read(event);
      frame ??= requestAnimationFrame(paint);
    }
  } finally {
    paint();
  }
}
