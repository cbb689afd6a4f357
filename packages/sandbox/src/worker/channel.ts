import { frameKinds, payloadBytes } from '../frames.ts';
import { sandboxLimits } from '../limits.ts';
import { crash, receive, send } from './pipe.ts';

/** The descriptors that lead out of Python. `python/host.py` has the other side. */
const descriptors = { stdin: 0, stdout: 1, stderr: 2, messages: 1000, sleep: 1001, outcome: 1002 } as const;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

/** All that one job can exchange with the world outside its interpreter. */
export class Channel {
  /** Held until Python has returned, so that no code runs after the server has its answer. */
  outcome: Buffer | undefined;
  #unread: Buffer;
  /** One byte past the limit is sent, by which the server knows that there was more. */
  #printable = sandboxLimits.printedBytes + 1;

  constructor(job: Buffer) {
    this.#unread = job;
  }

  static owns(descriptor: number): boolean {
    return (
      descriptor <= descriptors.stderr || (descriptor >= descriptors.messages && descriptor <= descriptors.outcome)
    );
  }

  /** Gives the count of bytes read. */
  read(descriptor: number, into: Uint8Array): number {
    if (descriptor !== descriptors.messages) return 0;
    const count = this.#unread.copy(into);
    this.#unread = this.#unread.subarray(count);
    return count;
  }

  write(descriptor: number, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (descriptor === descriptors.stdout || descriptor === descriptors.stderr) {
      const kept = bytes.subarray(0, this.#printable);
      this.#printable -= kept.length;
      if (kept.length > 0) send(frameKinds.printed, kept);
    } else if (bytes.length > payloadBytes) {
      crash('it sent a message that is too long');
    } else if (descriptor === descriptors.messages) {
      // Request and reply are one step, so that no reply is left in the pipe for a later job.
      send(frameKinds.request, bytes);
      this.#unread = receive().payload;
    } else if (descriptor === descriptors.sleep) {
      Atomics.wait(neverNotified, 0, 0, Number(Buffer.from(bytes.subarray(0, 32)).toString()) || 0);
    } else if (descriptor === descriptors.outcome) {
      this.outcome = Buffer.from(bytes);
    }
  }
}

/** For a job that belongs to no call: nothing of it reaches the server. */
export class ClosedChannel extends Channel {
  /** Whether it printed, slept or made a request. */
  wasUsed = false;

  override write(descriptor: number, bytes: Uint8Array): void {
    if (descriptor === descriptors.outcome) super.write(descriptor, bytes);
    else this.wasUsed ||= bytes.length > 0;
  }
}
