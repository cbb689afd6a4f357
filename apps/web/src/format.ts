type Moment = Date | number | string;

const counts = new Intl.NumberFormat('en-US');
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const dayOfYear = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });
const fullDay = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** "204 ms", "9.9 s", "1m 17s", "2h 05m" or "3d 4h". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds > 0 && milliseconds < 0.5) return '<1 ms';
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 60) return `${minutes}m ${twoDigits(seconds % 60)}s`;
  if (hours < 24) return `${hours}h ${twoDigits(minutes % 60)}m`;
  return `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** The time between two moments of a journal, whose clock counts whole milliseconds: none at all reads "<1 ms". */
export function formatElapsed(milliseconds: number): string {
  return milliseconds < 1 ? '<1 ms' : formatDuration(milliseconds);
}

/** "3,104". */
export function formatCount(count: number): string {
  return counts.format(count);
}

/** "1 credit" or "3,104 credits". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** "14:32:08", in the reader's time zone. */
export function formatTime(moment: Moment): string {
  return clock.format(new Date(moment));
}

/** "Today", "Yesterday", "12 Mar" or, in another year, "12 Mar 2025". */
export function formatDay(moment: Moment, now = new Date()): string {
  const date = new Date(moment);
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (date.toDateString() === now.toDateString()) return 'Today';
  if (date.toDateString() === yesterday.toDateString()) return 'Yesterday';
  return (date.getFullYear() === now.getFullYear() ? dayOfYear : fullDay).format(date);
}

/** "Today 14:32:08". */
export function formatDayAndTime(moment: Moment): string {
  return `${formatDay(moment)} ${formatTime(moment)}`;
}
