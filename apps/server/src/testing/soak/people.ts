import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '@bridle/flow';

const POLL_MILLISECONDS = 100;

/** One account's requests, each to any server. A request that got no answer, or a 503, gives undefined. */
export function clientOf(soak, key) {
  return async (method, path, body?, headers = {}) => {
    const url = soak.pick(soak.fleet.urls());
    const answer = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    })
      .then(async (response) => ({
        status: response.status,
        run: response.headers.get('bridle-run'),
        text: await response.text(),
      }))
      .catch(() => undefined);
    if (answer && answer.status !== 503) return { ...answer, body: answer.text && JSON.parse(answer.text) };
    await sleep(POLL_MILLISECONDS);
    return undefined;
  };
}

/** Sends a request until it is answered. */
export async function insist(soak, send) {
  for (;;) {
    soak.over.throwIfAborted();
    const answer = await send();
    if (answer) return answer;
  }
}

async function callOnce(soak, request, slug) {
  const tag = `t${++soak.counts.calls}`;
  const isKeyed = soak.random() < 0.4;
  const headers = {
    ...(soak.random() < 0.4 && { prefer: 'respond-async' }),
    ...(isKeyed && { 'idempotency-key': tag }),
  };
  const call = () => request('POST', `/run/${slug}`, { tag }, headers);
  // Only a call with a key may be sent again.
  const answer = await (isKeyed ? insist(soak, call) : call());
  if (!answer) return undefined;
  if (!answer.run) return void soak.faults.push(`${tag} was answered with no run: ${answer.text}`);
  soak.acknowledged.push({ tag, ...answer });
  if (isKeyed) {
    soak.counts.keyed++;
    const again = await insist(soak, call);
    if (again.run !== answer.run) soak.faults.push(`The key ${tag} gave ${answer.run}, and then ${again.text}`);
  }
  return answer.run;
}

/** Calls a flow, follows its run to the end, and does so again until the kills are over. */
export async function keepCalling(soak, request) {
  while (soak.killsLeft() > 0) {
    if (soak.fleet.urls().length === 0) {
      await sleep(POLL_MILLISECONDS * soak.random());
      continue;
    }
    const isLong = soak.killsLeft() > 40 && soak.random() < 0.1;
    const run = await callOnce(soak, request, isLong ? 'later' : soak.pick(['order', 'batch', 'pages']));
    while (run && !isLong) {
      await sleep(2 * POLL_MILLISECONDS);
      const { status, body } = await insist(soak, () => request('GET', `/api/runs/${run}`));
      if (status === 404 || hasEnded(body.status)) break;
    }
  }
}

/** As a person would, who can look at the API's records. */
function decide(soak, { kind, arguments: { url } }) {
  if (kind === 'approval') return soak.random() < 0.8 ? 'approve' : 'decline';
  if (!soak.world.writes.has(url)) return 'retry';
  return ++soak.outcomesSeen % 3 === 0 ? 'fail' : 'done';
}

/** Answers all that comes to the inbox. */
export async function keepAnswering(soak, request) {
  while (!soak.over.aborted) {
    const inbox = await request('GET', '/api/approvals');
    const answer = async (question) => {
      const decision = decide(soak, question);
      const answered = await request('POST', `/api/approvals/${question.id}`, { decision });
      if (answered?.status === 200) soak.decisions.set(question.id, decision);
      else if (answered && answered.body.code !== 'approval_used')
        soak.faults.push(`${decision} on ${question.id} was refused: ${answered.text}`);
    };
    await Promise.all(inbox?.body.items.map(answer) ?? []);
    await sleep(POLL_MILLISECONDS);
  }
}
