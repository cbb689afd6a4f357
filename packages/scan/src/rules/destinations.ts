import { constantMailToCaller } from '../constant-mail.ts';
import { openDestination } from '../destination.ts';
import { evaluate } from '../evaluate.ts';
import type { Severity } from '../finding.ts';
import { mixed, trusted } from '../value.ts';
import { withinSchema } from '../within-schema.ts';
import { allowOnly, powersOf, type Rule, setting, type Verdict } from './rule.ts';

const pageReaders = new Set(['web_scrape', 'web_fetch', 'read_page']);

/** SSRF and DATA_EXFILTRATION: untrusted text chooses where a call goes. */
export const destinations: Rule = (node, evidence) => {
  const { trace } = evidence;
  const { id } = node;
  const use = trace.tools.get(id);
  if (!use) return [];
  const { spec, definition } = use.binding;
  const read = trace.readerFor(id);
  const filled = definition ? withinSchema(trace.askedBy(id), definition.parameters) : trusted;
  const open = openDestination(use, filled, read);
  if (!open) return [];

  const { chooser: trail, isWithinDomain, meant } = open;
  const isMail = spec.reaches === 'recipients';
  const held = mixed([filled, evaluate(use.fixed, read)]).private;
  const isApproved = use.alwaysAsks || trace.isApproved(id, trail);
  const isPlainRead = definition && pageReaders.has(spec.name) && !held && !use.bringsPrivate;
  const constantMail = isMail ? constantMailToCaller(node, use, trail, evidence) : undefined;
  const isLow = isApproved || isWithinDomain || isPlainRead;
  const severity: Severity = isLow ? 'low' : (constantMail?.severity ?? 'high');

  const list = `List the ${isMail ? 'recipients' : 'hosts'} that it may reach`;
  let advice = `${list}, or have a person approve each call.`;
  if (isApproved) advice = `A person approves it first, and must check where it goes. ${list} to be sure.`;
  else if (isWithinDomain) advice = `It stays within the domain that you wrote. ${list} to be sure.`;
  else if (isPlainRead) advice = `It only reads pages, and holds no private data. ${list} if you know them.`;
  else if (constantMail) advice = constantMail.advice;
  const ask = severity === 'high' ? setting('Ask a person before each call', id, 'approval', 'always') : undefined;
  const shared = { severity, trail, fix: meant.length > 0 ? allowOnly(id, meant) : ask };
  const facts = powersOf(node, trace);
  const chooser = definition ? `A model that has read ${trail.source.name}` : `Text from ${trail.source.name}`;
  const chooses = `${chooser} can choose the ${isMail ? 'recipient' : 'host'} of "${id}"`;

  const verdicts: Verdict[] = [];
  if (!isMail) verdicts.push({ ...shared, category: 'SSRF', facts, explanation: `${chooses}. ${advice}` });
  if (isMail || held) {
    const leak = held ? `, and so send a stranger private data from ${held.source.name}` : '';
    const explanation = `${chooses}${leak}. ${advice}`;
    verdicts.push({ ...shared, category: 'DATA_EXFILTRATION', facts: [facts, held?.sources], explanation });
  }
  return verdicts;
};
