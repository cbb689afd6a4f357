/** How the whole flow is fitted, clear of the toolbars. */
export const fitting = { maxZoom: 1, padding: { x: '32px', y: '64px' } } as const;

/** How the view moves: at once for someone who has asked for less motion. */
export function gliding(): { duration: number } {
  return { duration: matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 150 };
}
