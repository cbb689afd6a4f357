const MOST_FRAMES = 60;

/** Hands the keyboard to a node once it is drawn, unless the user has taken it elsewhere by then. A note takes typing. */
export function focusNode(id: string, { toType = false } = {}): void {
  const holder = document.activeElement;
  const attempt = (framesLeft: number): void => {
    if (framesLeft === 0 || ![holder, document.body].includes(document.activeElement)) return;
    const node = document.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(id)}"]`);
    const target = (toType && node?.querySelector('textarea')) || node;
    target?.focus({ preventScroll: true });
    if (document.activeElement !== target) requestAnimationFrame(() => attempt(framesLeft - 1));
  };
  attempt(MOST_FRAMES);
}
