export * from './identities.ts';
export * from './second-factors.ts';
