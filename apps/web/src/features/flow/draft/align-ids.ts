import { type FlowFile, isSameJson, missingFrom, renamedNodes, renameNodes } from '@bridle/flow';
import { freeNodeId } from './edits.ts';

type Ids = ReadonlyMap<string, string>;

interface Aligned {
  base: FlowFile;
  mine: FlowFile;
  theirs: FlowFile;
  /** The ids that changed in `mine`. */
  renamed: Ids;
  /** The nodes that the sides renamed differently. */
  clashes: string[];
}

const inverted = (ids: Ids): Ids => new Map([...ids].map(([from, to]) => [to, from]));

/** Like `renameNodes`, but the same file when there is nothing to rename. */
export function withIds(flow: FlowFile, ids: Ids): FlowFile {
  return ids.size > 0 ? renameNodes(flow, ids) : flow;
}

/** Gives a node the same id in all three files, and different nodes different ids. */
export function alignIds(base: FlowFile, mine: FlowFile, theirs: FlowFile, winner: 'mine' | 'theirs'): Aligned {
  const [byMe, byThem] = [renamedNodes(base, mine), renamedNodes(base, theirs)];
  const [myOrigins, theirOrigins] = [inverted(byMe), inverted(byThem)];

  // Both sides take the first free id for a new node, and theirs is saved already.
  const theirNew = new Map(missingFrom(theirs, base).map((node) => [node.id, node]));
  const taken = [...base.nodes, ...mine.nodes, ...theirs.nodes];
  const forMine = new Map<string, string>();
  for (const node of missingFrom(mine, base)) {
    const origin = myOrigins.get(node.id);
    const other = theirNew.get(node.id);
    if (!other || (origin === theirOrigins.get(node.id) && (origin || isSameJson(node, other)))) continue;
    const id = freeNodeId({ ...base, nodes: taken }, node.id);
    taken.push({ ...node, id });
    forMine.set(node.id, id);
  }

  const forBase = new Map<string, string>();
  const forTheirs = new Map<string, string>();
  const clashes: string[] = [];
  for (const id of new Set([...byMe.keys(), ...byThem.keys()])) {
    const [myId = id, theirId = id] = [byMe.get(id), byThem.get(id)];
    const isClash = myId !== id && theirId !== id && myId !== theirId;
    const final = myId === id || (isClash && winner === 'theirs') ? theirId : (forMine.get(myId) ?? myId);
    if (isClash) clashes.push(id);
    forBase.set(id, final);
    if (myId !== final) forMine.set(myId, final);
    if (theirId !== final) forTheirs.set(theirId, final);
  }
  return {
    base: withIds(base, forBase),
    mine: withIds(mine, forMine),
    theirs: withIds(theirs, forTheirs),
    renamed: forMine,
    clashes,
  };
}
