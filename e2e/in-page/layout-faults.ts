/**
 * Runs in the page, on the topmost dialog or else the whole screen. It names what scrolls sideways, controls that no
 * scrolling brings into view, controls and text that overlap, and text squeezed into a sliver.
 */
export function layoutFaults(): string[] {
  type Box = { left: number; right: number; top: number; bottom: number };
  const SLACK = 2;
  const CONTROLS = 'a[href], button, input, textarea, select, [contenteditable=true]';
  const root = [...document.querySelectorAll('[role=dialog], [role=menu]')].at(-1) ?? document.body;
  const faults: string[] = [];
  const nameOf = (element: Element) =>
    `${element.localName} “${(element.ariaLabel ?? element.textContent).slice(0, 40)}”`;
  const isForScreenReaders = (element: Element | null): boolean =>
    element !== null &&
    (getComputedStyle(element).clipPath === 'inset(50%)' || isForScreenReaders(element.parentElement));
  const isShown = (element: Element) =>
    !isForScreenReaders(element) &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest('.react-flow, .recharts-wrapper, .sr-only, [cmdk-label], [aria-hidden=true]:is(input, select)');
  const scrolls = (overflow: string) => ['auto', 'scroll'].includes(overflow);
  const common = (a: Box, b: Box): Box => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });

  /** The boxes that cut an element's content off, the nearest first. */
  function clipsOf(inner: Element | null): { box: Box; x: string; y: string }[] {
    if (!inner || inner === document.body)
      return [{ box: new DOMRect(0, 0, innerWidth, innerHeight), x: 'hidden', y: 'hidden' }];
    const { overflowX: x, overflowY: y, position } = getComputedStyle(inner);
    const outer = clipsOf(position === 'fixed' ? null : inner.parentElement);
    return x === 'visible' ? outer : [{ box: inner.getBoundingClientRect(), x, y }, ...outer];
  }

  function isCutOff(control: Element): boolean {
    let { left, right, top, bottom } = control.getBoundingClientRect();
    return clipsOf(control.parentElement).some(({ box, x, y }) => {
      if (scrolls(x)) ({ left, right } = box);
      if (scrolls(y)) ({ top, bottom } = box);
      return Math.max(box.left - left, right - box.right, box.top - top, bottom - box.bottom) > SLACK;
    });
  }

  /** A text box may keep a button in its padding. */
  function typingArea(field: Element): Box {
    const { left, right, top, bottom } = field.getBoundingClientRect();
    return { left, top, bottom, right: right - Number.parseFloat(getComputedStyle(field).paddingRight) };
  }

  const drawn: { element: Element; box: Box }[] = [];
  function draw(element: Element, boxes: Box[]): void {
    const clips = clipsOf(element).map(({ box }) => box);
    for (const box of boxes) drawn.push({ element, box: clips.reduce(common, box) });
  }

  for (const element of [root, ...root.querySelectorAll('*')].filter(isShown)) {
    // A table of figures may scroll, but none that hides its buttons that way.
    const mayScroll = element.matches(':has(> table):not(:has(button)), pre, textarea, .cm-scroller');
    if (!mayScroll && scrolls(getComputedStyle(element).overflowX) && element.scrollWidth > element.clientWidth + SLACK)
      faults.push(`${nameOf(element)} scrolls sideways`);
    if (element.matches(CONTROLS)) {
      if (isCutOff(element)) faults.push(`${nameOf(element)} is out of reach`);
      draw(element, element.matches('input, textarea') ? [typingArea(element)] : [...element.getClientRects()]);
    }
    for (const text of element.childNodes) {
      if (!(text instanceof Text) || !text.data.trim()) continue;
      const range = new Range();
      range.selectNode(text);
      const lines = [...range.getClientRects()];
      const isCutShort = element.clientWidth < 48 && element.scrollWidth > 2 * element.clientWidth;
      // The brackets of JSON have short lines of their own.
      const hasWords = /[\p{L}\d]/u.test(text.data);
      if (isCutShort || (hasWords && lines.length > 3 && lines.every(({ width }) => width < 70)))
        faults.push(`${nameOf(element)} is squeezed`);
      draw(element, lines);
    }
  }

  for (const [index, one] of drawn.entries()) {
    for (const other of drawn.slice(0, index)) {
      const { left, right, top, bottom } = common(one.box, other.box);
      const isPart = one.element.contains(other.element) || other.element.contains(one.element);
      if (!isPart && right - left > SLACK && bottom - top > SLACK)
        faults.push(`${nameOf(one.element)} overlaps ${nameOf(other.element)}`);
    }
  }
  return [...new Set(faults)];
}
