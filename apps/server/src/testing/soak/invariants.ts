import { foldEvents, hasEnded } from '@bridle/flow';
import { openDatabase } from '@bridle/store';

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

async function readTables(place) {
  const database = await openDatabase(place);
  const names = ['runs', 'run_events', 'ledger', 'owners', 'usage', 'approvals'];
  const read = async (name) => [name, await database.selectFrom(name).selectAll().execute()];
  return Object.fromEntries(await Promise.all(names.map(read)).finally(() => database.destroy()));
}

/** A write arrives at most once, and only as the journal says. */
function checkWrite({ world, counts }, hold, step, url) {
  const arrivals = world.writes.get(url) ?? 0;
  const said = (step.questions ?? []).map(({ answer }) => answer?.decision);
  if (step.status === 'succeeded') hold(arrivals === 1, `${url} succeeded, and arrived ${arrivals} times`);
  if (url.endsWith('/approved')) hold(said.includes('approve'), `${url} was sent unapproved`);
  if (step.status === 'failed') hold(said.includes('fail'), `${url} failed, and nobody said so`);
  const sends = 1 + said.filter((decision) => decision === 'retry').length;
  hold(step.credits <= sends, `${url} cost ${step.credits} credits`);
  counts.writes += arrivals;
}

/** What a step kept must be the last answer that there was, or it was repeated after its commit. */
function checkKept({ world, counts }, hold, name, kept, counter) {
  const answers = world.answers.get(name) ?? [];
  hold(answers.at(-1) === kept, `${name} kept the answer ${kept} of ${answers}`);
  counts[counter]++;
  counts.repeatedUncommitted += answers.length - 1;
}

function checkSteps(soak, hold, state, intents) {
  for (const step of state.steps.values()) {
    const url = step.sent?.arguments.url;
    if (step.sent?.effect === 'write') {
      intents.add(url);
      checkWrite(soak, hold, step, url);
    } else if (step.sent) {
      hold(step.credits <= 1, `${step.key} cost ${step.credits} credits`);
      if (url && step.status === 'succeeded') checkKept(soak, hold, url, step.value.body.number, 'reads');
    } else if (step.reply) {
      const { prompt } = state.steps.get(`${step.parent}/1`);
      checkKept(soak, hold, `${prompt}/${step.key.split('/').at(-1)}`, Number(step.reply.parts[0].text), 'modelSteps');
    }
  }
}

function checkRun({ counts }, hold, row, events, state, charges) {
  const last = JSON.stringify(events.slice(-8).map(({ type, key }) => [type, key]));
  hold(hasEnded(state.status) && row.status === state.status, `it is ${row.status}, after ${last}`);
  const ends = events.filter(({ type }) => /^(step\.(succeeded|failed)|model\.answered|run\.ended)$/.test(type));
  hold(new Set(ends.map(({ key }) => key)).size === ends.length, 'a step ended twice');
  const credits = [row.credits, sum(charges, 'credits'), sum([...state.steps.values()], 'credits')];
  hold(
    credits.every((amount) => amount === state.credits),
    `its row, ledger and steps have ${credits} credits`,
  );
  const outcome = state.error?.code ?? state.status;
  if (outcome === 'succeeded') hold(state.output === state.input.tag, `its output is ${state.output}`);
  else hold(/^(write_failed|insufficient_credits|set_aside)$/.test(outcome), `it failed: ${state.error?.detail}`);
  counts.outcomes[outcome] = (counts.outcomes[outcome] ?? 0) + 1;
  const runEvents = events.filter(({ type }) => type.startsWith('run.')).map(({ type }) => type);
  counts.recoveries += runEvents.join().match(/(started|resumed)(?=,run\.resumed)/g)?.length ?? 0;
}

/** Holds the database against what the API, the model and the callers saw. Adds to the soak's faults and counts. */
export async function checkInvariants(soak, place, caps) {
  const { faults, counts, world } = soak;
  const holdOf = (name) => (isTrue, fault) => isTrue || faults.push(`${name}: ${fault}`);
  const tables = await readTables(place);
  const commits = Map.groupBy(
    tables.run_events.sort((a, b) => a.position - b.position),
    (row) => row.run_id,
  );
  const charges = Map.groupBy(tables.ledger, (row) => row.run_id);
  const [states, intents] = [new Map(), new Set()];
  for (const row of tables.runs) {
    const events = commits.get(row.id).flatMap((commit) => JSON.parse(commit.events));
    const state = foldEvents(events);
    states.set(row.id, state);
    checkRun(soak, holdOf(row.id), row, events, state, charges.get(row.id) ?? []);
    checkSteps(soak, holdOf(row.id), state, intents);
  }
  counts.runs = states.size;
  const tags = new Set(states.values().map(({ input }) => input.tag));
  holdOf('Calls')(tags.size === states.size, `${tags.size} made ${states.size} runs`);

  for (const [url, arrivals] of world.writes) {
    holdOf(url)(arrivals === 1, `it reached the API ${arrivals} times`);
    holdOf(url)(intents.has(url), 'it reached the API, and no run says so');
  }
  const answerTo = { 200: 'succeeded', 402: 'failed', 500: 'failed' };
  for (const { run, tag, status, body } of soak.acknowledged) {
    const state = states.get(run);
    holdOf(run)(state?.input.tag === tag, 'it was acknowledged, and is lost');
    const isTrue = status === 202 || (state?.status === answerTo[status] && (status !== 200 || body === tag));
    holdOf(run)(isTrue, `its caller got a ${status}, and it is ${state?.status}`);
  }
  counts.acknowledged = soak.acknowledged.length;

  for (const { id, open, decision } of tables.approvals) {
    holdOf(id)(!open, 'it is still in the inbox');
    holdOf(id)((soak.decisions.get(id) ?? decision) === decision, `its answer was lost, and it has ${decision}`);
    if (decision) counts.decisions[decision] = (counts.decisions[decision] ?? 0) + 1;
  }
  for (const { id, balance, spent } of tables.owners) {
    const totals = ['runs', 'ledger', 'usage'].map((name) =>
      sum(
        tables[name].filter(({ owner }) => owner === id),
        'credits',
      ),
    );
    holdOf(id)(
      totals.every((total) => total === spent),
      `it spent ${spent}; runs, ledger and usage have ${totals}`,
    );
    holdOf(id)(balance >= 0 && balance + spent === caps.get(id), `it has ${balance}, and spent ${spent}`);
    const wasRefused = tables.runs.some(
      (run) => run.owner === id && states.get(run.id).error?.code === 'insufficient_credits',
    );
    holdOf(id)(!wasRefused || spent > balance, `it was refused for lack of credits, and has ${balance}`);
    counts.credits += spent;
  }
}

/** A soak proves nothing unless its kills fell among the work. */
export function checkHits({ counts, faults }) {
  const { kills, decisions, outcomes } = counts;
  const least = {
    'recovered runs': [counts.recoveries, kills],
    'reads and model steps cut short': [counts.repeatedUncommitted, kills / 10],
    'writes marked done': [decisions.done, kills / 10],
    'writes marked failed': [decisions.fail, kills / 20],
    // A kill rarely falls between a write's commit and its sending.
    'writes retried': [decisions.retry, Math.floor(kills / 100)],
    approvals: [decisions.approve, kills / 20],
    successes: [outcomes.succeeded, kills / 4],
    'runs out of credits': [outcomes.insufficient_credits, 1],
  };
  for (const [name, [count = 0, needed]] of Object.entries(least))
    if (count < needed) faults.push(`Too few ${name} to prove anything: ${count}`);
}
