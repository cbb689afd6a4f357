/** How the whole flow is fitted, clear of the toolbars. */
export const fitting = { maxZoom: 1, padding: { x: '32px', y: '64px' } } as const;
