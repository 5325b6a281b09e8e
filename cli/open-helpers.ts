// A gate's helper processes. Free work, heavy paid work and the operator's own SQL share no queue, DuckDB or thread pool.
import PQueue from 'p-queue';
import { overloaded } from '../gate/admission.ts';
import { piecesOf } from '../gate/body-hash.ts';
import type { HeavyWork, Task } from '../gate/heavy-work.ts';
import { Child, ChildEnded, moduleBeside } from '../platform/child.ts';
import { tryAgain } from '../schemas/errors.ts';
import type { Data } from '../snapshots/data.ts';
import { partHashesOf } from '../snapshots/release.ts';
import { setupOf } from './child-setup.ts';
import type { Context } from './context.ts';
import type { HelperSteps } from './helper-child.ts';

const NICENESS = { free: 7, paid: 2, sql: 7 };
/** For an input that the limits on its size and structure did not foresee. */
const LIMITS = { heapMb: 512, callLimitMs: 60_000 };
/** Enough that a wait for an upstream does not hold up the rest; each further one would only hold memory. */
const TASKS_AT_ONCE = 4;
const MAX_WAITING_TASKS = 512;
/** These wait in the engine's lanes, where a slow endpoint holds up no other. */
const SQL_TASKS_AT_ONCE = 512;

type Run = <Name extends keyof HeavyWork>(
  name: Name,
  data: Data,
  task: Parameters<HeavyWork[Name]>[1],
) => Promise<Awaited<ReturnType<HeavyWork[Name]>>>;

function explainEnd(error: unknown): never {
  if (!(error instanceof ChildEnded)) throw error;
  throw tryAgain(503, 'overloaded', 'The work took too much time or memory, or was cut short. Nothing was charged.');
}

function openHelper(context: Context, secretKey: string, lane: keyof typeof NICENESS): { run: Run; start(): void } {
  const queue = new PQueue({ concurrency: lane === 'sql' ? SQL_TASKS_AT_ONCE : TASKS_AT_ONCE });
  let sent: Data | undefined;
  let tasks = 0;
  const child = new Child<HelperSteps>({
    title: `almanac ${lane} work`,
    module: moduleBeside(import.meta.url, './helper-child'),
    setup: { ...setupOf(context), secretKey },
    niceness: NICENESS[lane],
    ...LIMITS,
    onCrash(cause) {
      sent = undefined;
      context.log.error(`The process for ${lane} work stopped (${cause}), and starts again when it is needed`);
    },
  });
  context.onClose(() => child.close());

  async function send(name: keyof HeavyWork, data: Data, task: Task): Promise<unknown> {
    const taskId = ++tasks;
    const { unread } = task;
    // Sent whole, a large body would hold the event loop. A call is always under way, so no crash goes unnoticed.
    for (const piece of unread ? piecesOf(unread.body as Buffer) : []) await child.call('receive', taskId, piece);
    const { release, engine } = data;
    // Calls arrive in order, and whatever fails this one fails the task too.
    if (data !== sent) child.call('adopt', release, engine.filesOf(partHashesOf(release))).catch(() => undefined);
    sent = data;
    return child.call('run', name, taskId, { ...task, unread: unread && { ...unread, body: undefined } });
  }
  return {
    run: (name, data, task) =>
      queue.size < MAX_WAITING_TASKS
        ? (queue.add(() => send(name, data, task)).catch(explainEnd) as Promise<never>)
        : Promise.reject(overloaded()),
    // A failure is met again, and reported, by the first task.
    start: () => void child.call('start').catch(() => undefined),
  };
}

export type OpenHelpers = typeof openHelpers;

export function openHelpers(context: Context, secretKey: string): HeavyWork {
  const [free, paid] = [openHelper(context, secretKey, 'free'), openHelper(context, secretKey, 'paid')];
  const sql = openHelper(context, secretKey, 'sql');
  const apart = new Set(context.catalog.listing.contracts.flatMap(({ path, runsApart }) => (runsApart ? [path] : [])));
  if (apart.size > 0) sql.start();
  // Many gates are never asked for a heavy answer, so that process waits until one is.
  free.start();
  return {
    file: (data, task) => (apart.has(task.path) ? sql : free).run('file', data, task),
    preview: (data, task) => free.run('preview', data, task),
    answer: (data, task) => (apart.has(task.path) ? sql : paid).run('answer', data, task),
  };
}
