/** Names in an order where each comes after those that it calls, and otherwise as given. A cycle is cut where met. */
export function calleesFirst(names: readonly string[], callsOf: (name: string) => readonly string[]): string[] {
  const unseen = new Set(names);
  const ordered: string[] = [];
  const visit = (name: string): void => {
    if (!unseen.delete(name)) return;
    for (const called of callsOf(name).toSorted()) visit(called);
    ordered.push(name);
  };
  for (const name of names) visit(name);
  return ordered;
}
