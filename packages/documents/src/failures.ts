import { type BridleError, finalFailure, limits } from '@bridle/flow';

export function mebibytes(bytes: number): string {
  return `${bytes / 1024 / 1024} MiB`;
}

export function unsupported(detail: string): BridleError {
  return finalFailure('unsupported_file', detail);
}

export function damaged(format: string, cause: string): BridleError {
  return finalFailure('damaged_file', `The file is not a whole, valid ${format}: ${cause}. Save or send it again.`);
}

export function needsPassword(): BridleError {
  return finalFailure('password_protected', 'The file is protected by a password. Save a copy without one.');
}

export function resultTooLarge(remedy: string): BridleError {
  const most = limits.valueCharacters.toLocaleString('en');
  return finalFailure('too_large', `The file holds more than the limit of ${most} characters for one step. ${remedy}`);
}

export function checkMarkupSize(bytes: number, subject: string): void {
  if (bytes <= limits.markupBytes) return;
  const most = mebibytes(limits.markupBytes);
  throw finalFailure('too_large', `${subject} is larger than the limit of ${most} for markup. Split the file.`);
}

export function checkColumns(count: number): void {
  if (count <= limits.tableColumns) return;
  throw finalFailure('too_large', `The table has more than the limit of ${limits.tableColumns} columns.`);
}
