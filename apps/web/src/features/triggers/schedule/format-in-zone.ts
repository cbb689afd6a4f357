/** "Mon 4 Jan 2027, 09:00 CET", as the clocks of a time zone show it. */
export function formatInZone(moment: number | string, timezone: string): string {
  const day = { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' } as const;
  const time = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;
  return new Date(moment)
    .toLocaleString('en-GB', { ...day, ...time, timeZone: timezone.trim() })
    .replace(/^(\w+),/, '$1');
}
