import type { Readers } from '../settings/secrets/use-vault-readers.ts';

/** A field as it stands in the form. A null value removes it; an empty one leaves it as it is. */
export interface FieldEntry {
  name: string;
  value: string | null;
}

/** The fields that tools read and a customer does not have. Every customer has `id`. */
export function lackingFields(fields: readonly string[], needs: Readers | undefined): string[] {
  return [...(needs?.keys() ?? [])].filter((name) => name !== 'id' && !fields.includes(name)).sort();
}

/** What to send for the fields that the form listed and those that were added to it. Throws rather than lose one. */
export function fieldChanges(listed: FieldEntry[], added: FieldEntry[]): Record<string, string | null> {
  const changes = new Map<string, string | null>();
  for (const { name, value } of listed) if (value?.trim() !== '') changes.set(name, value?.trim() ?? null);
  for (const entry of added) {
    const name = entry.name.trim();
    const value = entry.value?.trim();
    if (!name && !value) continue;
    if (!name) throw new Error('A value has no field name. Name it, or remove its row.');
    if (!value) throw new Error(`"${name}" has no value. Enter one, or remove its row.`);
    if (changes.has(name) || listed.some((other) => other.name === name)) {
      throw new Error(`"${name}" is listed twice. Remove its last row.`);
    }
    changes.set(name, value);
  }
  return Object.fromEntries(changes);
}
