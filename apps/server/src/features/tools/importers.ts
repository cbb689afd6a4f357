/** The importers are large, and most servers never need them between two restarts. */
export function importers(): Promise<typeof import('@bridle/importers')> {
  return import('@bridle/importers');
}
