/** "3 Jan 2027, 00:00 UTC", for a message whose reader's time zone is not known. */
export function formatMoment(moment: number | string): string {
  return `${new Date(moment).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' })} UTC`;
}
