export { createSandbox } from './create-sandbox.ts';
export { sandboxLimits } from './limits.ts';
export type { SandboxOptions } from './options.ts';
export { pythonPlatform } from './python-platform.ts';
export type * from './sandbox.ts';
