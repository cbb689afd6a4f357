/** How the whole flow is fitted, clear of the toolbars. */
export const fitting = { maxZoom: 1, padding: { x: '32px', y: '64px' } } as const;

/** Whether the window has room for the flow beside a palette or a card. */
export function isWindowWide(): boolean {
  return innerWidth >= 1024;
}

/** How the view moves: at once for someone who has asked for less motion. */
export function gliding(): { duration: number } {
  return { duration: matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 150 };
}
