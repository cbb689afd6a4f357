/** The server's remedies name its own fields. */
export function withFlags(detail: string): string {
  return detail.replace(
    /send (acceptFindings|skipTests|skipCallers|overwrite|allowCredentials)\b/g,
    (_, field: string) => `give --${field.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`,
  );
}
