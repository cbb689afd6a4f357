import { spawnBridle } from '../bridle-process.ts';

/** The processes of one installation. One that is killed starts again at once. */
export function createFleet(commands, env, entry, onFault) {
  const logs = [];
  const start = (args) => {
    const member = spawnBridle(args, env, entry);
    void member.exited.then((how) => {
      logs.push(member.log);
      if (!member.child.killed) onFault(`A process exited by itself, with ${how}: ${member.log}`);
    });
    return member;
  };
  const members = commands.map(start);
  return {
    members,
    /** What the processes that have ended wrote to their logs. */
    logs,
    ready: () => Promise.all(members.map(({ ready }) => ready)),
    urls: () => members.flatMap(({ url, child }) => (url && !child.killed ? url : [])),
    async restart(index, signal = 'SIGKILL') {
      await members[index].stop(signal);
      members[index] = start(commands[index]);
    },
    stop: (signal) => Promise.all(members.map((member) => member.stop(signal))),
  };
}
