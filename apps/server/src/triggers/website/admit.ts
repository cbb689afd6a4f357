import { hash } from 'node:crypto';
import { hasPermission } from '@bridle/api';
import { BridleError, limits } from '@bridle/flow';
import { findSiteVisitor, type SiteGrant, type SiteVisitor } from '@bridle/store';
import { bearerOf } from '../../platform/auth/authorise.ts';
import type { Exchange } from '../../platform/http/handler.ts';
import { attemptRate } from '../../platform/rates.ts';
import { liveWebsite } from './live-website.ts';

const PREFLIGHT_SECONDS = 600;
const requests = attemptRate('requests');

type SiteRequest = Exchange & { params: { flow: string } };

/** Names a conversation without telling its id or its customer's. */
export function threadOf({ flowId, customer, conversation, conversationKey }: SiteGrant): string {
  return hash('sha256', JSON.stringify([flowId, customer, conversation, conversationKey]), 'base64url');
}

/** Refuses a page of an origin that the flow does not allow, and lets any other read the answer, even an error. */
export async function admitOrigin({ services, params, incoming, outgoing }: SiteRequest): Promise<void> {
  const { origin } = incoming.headers;
  outgoing.setHeader('vary', 'Origin');
  if (origin === undefined) return;
  const website = /^\w{1,64}$/.test(params.flow) && (await liveWebsite(services, params.flow));
  if (website === false || !website.origins.includes(origin)) {
    throw new BridleError(
      'forbidden',
      `Pages of ${origin} may not call this flow. Allow it in the Endpoint tab, and publish.`,
    );
  }
  outgoing.setHeader('access-control-allow-origin', origin);
  outgoing.setHeader('access-control-expose-headers', 'Retry-After');
}

export async function answerPreflight(request: SiteRequest): Promise<void> {
  await admitOrigin(request);
  request.outgoing.setHeader('access-control-allow-methods', 'GET, POST');
  request.outgoing.setHeader('access-control-allow-headers', 'Authorization, Content-Type');
  request.outgoing.setHeader('access-control-max-age', PREFLIGHT_SECONDS);
}

/** Whom the request's token is for. It is looked up each time, so that it dies at once with its key, or its person's role. */
export async function visitorOf({ services, params, incoming }: SiteRequest): Promise<SiteVisitor> {
  const token = bearerOf(incoming);
  const visitor =
    token && (await findSiteVisitor(services.store.database, token, (digest) => services.keys.holderOfDigest(digest)));
  if (
    !visitor ||
    visitor.flowId !== params.flow ||
    !hasPermission(visitor.holder, 'run') ||
    !(await liveWebsite(services, params.flow))
  ) {
    throw new BridleError('unauthorized', 'The token is missing, has expired or is not for this flow. Get a new one.');
  }
  return visitor;
}

/** The same, counted against the visitor's rate. */
export async function admitVisitor(request: SiteRequest): Promise<SiteVisitor> {
  const { services } = request;
  const visitor = await visitorOf(request);
  await services.rates.count(requests, [[threadOf(visitor), limits.siteRequestsPerMinute]]);
  services.keys.use(visitor.holder);
  return visitor;
}
