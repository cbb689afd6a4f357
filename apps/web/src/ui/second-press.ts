/** The usual time within which two presses are a double one. */
export const DOUBLE_PRESS_MILLISECONDS = 500;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Keeps the second half of a double click, a double Enter or a held Enter from forms, from Ctrl Enter's handlers and from
 * controls marked `data-once`. It watches the whole page, since the first press may be answered at once, and may put
 * another button under the second.
 */
export function ignoreSecondPresses(): void {
  let last: { key: string; at: number; isSecond: boolean } | undefined;
  const isRecent = ({ timeStamp }: Event): boolean => !!last && timeStamp - last.at < DOUBLE_PRESS_MILLISECONDS;
  // Other keys press nothing, so a click after two Tabs is a screen reader's, and is meant.
  const isBySecondKey = (event: Event): boolean =>
    isRecent(event) && last?.isSecond === true && ['Enter', ' '].includes(last.key);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, repeat, ctrlKey, metaKey, timeStamp } = event;
    // A held space bar clicks once, when it is let go.
    const isSecond = repeat ? key !== ' ' || last?.isSecond === true : last?.key === key && isRecent(event);
    last = { key, at: timeStamp, isSecond };
    if (isSecond && key === 'Enter' && (ctrlKey || metaKey)) swallow(event);
  }

  function onClick(event: MouseEvent): void {
    // `detail` counts the clicks of a pointer, and is 0 for a key.
    const isSecond = event.detail === 0 ? isBySecondKey(event) : event.detail > 1;
    if (isSecond && (event.target as Element).closest('[data-once]')) swallow(event);
  }

  function onSubmit(event: SubmitEvent): void {
    if (isBySecondKey(event)) swallow(event);
  }

  addEventListener('keydown', onKeyDown, true);
  addEventListener('click', onClick, true);
  addEventListener('submit', onSubmit, true);
  for (const type of ['input', 'pointerdown']) addEventListener(type, () => (last = undefined), true);
}
