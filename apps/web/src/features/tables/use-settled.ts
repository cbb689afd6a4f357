import { useEffect, useState } from 'react';

const PAUSE_MILLISECONDS = 250;

/** A text, once it has stopped changing. A search may read a million rows, so not each keystroke starts one. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
