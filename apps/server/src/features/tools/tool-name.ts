import { BridleError, toolNameFault } from '@bridle/flow';

export function checkToolName(name: string): void {
  const fault = toolNameFault(name);
  if (fault) throw new BridleError('invalid_request', fault);
}
