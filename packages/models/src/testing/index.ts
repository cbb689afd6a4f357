export { type FakeProvider, startFakeProvider } from './fake-provider.ts';
export type { FakeCall, FakeReply, FakeRequest, Respond } from './fake-reply.ts';
