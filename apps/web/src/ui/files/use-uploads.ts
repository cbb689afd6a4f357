import type { FileValue } from '@bridle/flow';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { upload } from './upload.ts';

/** A file that is not yet stored: it waits, is being sent, or has failed. */
export interface Upload {
  key: number;
  file: File;
  sent: number;
  error?: string;
  cancel(): void;
  retry(): void;
}

export interface Uploads {
  pending: Upload[];
  add(files: readonly File[]): void;
}

let nextKey = 0;

/** Uploads files one after another, so that they arrive in their order. Unmounting cancels those that are left. */
export function useUploads(onStored: (file: FileValue) => void): Uploads {
  const [pending, setPending] = useState<Upload[]>([]);
  const latest = useRef(onStored);
  const queue = useRef(Promise.resolve());
  const mounted = useRef(new AbortController());
  useEffect(() => {
    latest.current = onStored;
  });
  useEffect(() => {
    mounted.current = new AbortController();
    return () => mounted.current.abort();
  }, []);

  function addOne(file: File): void {
    const key = nextKey++;
    const cancelled = new AbortController();
    const signal = AbortSignal.any([cancelled.signal, mounted.current.signal]);
    const update = (change: Partial<Upload>): void =>
      setPending((all) => all.map((each) => (each.key === key ? { ...each, ...change } : each)));
    function cancel(): void {
      cancelled.abort();
      setPending((all) => all.filter((each) => each.key !== key));
    }
    function retry(): void {
      cancel();
      addOne(file);
    }
    setPending((all) => [...all, { key, file, sent: 0, cancel, retry }]);
    queue.current = queue.current
      .then(() => upload(file, signal, (sent) => update({ sent })))
      .then((stored) => {
        // Another field's upload may end next, and must add to a value that has this file.
        if (!signal.aborted) flushSync(() => latest.current(stored));
        cancel();
      })
      .catch((error: Error) => update({ error: error.message }));
  }

  return { pending, add: (files) => files.forEach(addOne) };
}
