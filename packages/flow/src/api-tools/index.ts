export * from './api-spec.ts';
export * from './api-tool.ts';
export * from './describe-changes.ts';
export * from './fill-request.ts';
export * from './idempotency.ts';
export * from './request-pattern.ts';
export * from './variants.ts';
export * from './write-value.ts';
