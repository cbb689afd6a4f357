/** Where a place in a text is, once one stretch of that text has been replaced. */
export function movedPlace(place: number, before: string, after: string): number {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return place <= head ? place : Math.max(after.length - tail, place + after.length - before.length);
}

/** To be called after a change that may give the field with the caret another text, which would send the caret to its end. */
export function keepCaret(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
  const { value, selectionStart: start, selectionEnd: end, selectionDirection } = field;
  if (start === null || end === null) return;
  // React has drawn the change by then, and no key can come between.
  queueMicrotask(() => {
    if (field.value === value) return;
    const moved = (place: number): number => movedPlace(place, value, field.value);
    field.setSelectionRange(moved(start), moved(end), selectionDirection ?? undefined);
  });
}
