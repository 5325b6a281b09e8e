import type { Gate } from '../gate/gate.ts';
import { Child, type ChildOptions, moduleBeside } from '../platform/child.ts';
import type { Site } from '../publish/site.ts';
import { messageOf } from '../schemas/errors.ts';
import * as core from '../schemas/service/settings.ts';
import { MINUTE_MS } from '../schemas/values/dates.ts';
import { backfillOnce } from './backfill-once.ts';
import { setupOf } from './child-setup.ts';
import type { Context } from './context.ts';
import { assertPortFree } from './open-gate.ts';
import { openServingGate } from './open-serving-gate.ts';
import type { PipelineSteps } from './pipelines-child.ts';

/** Requests get the processor first. */
const PIPELINES_NICENESS = 10;
const BACKFILL_NICENESS = 19;
/** The pause doubles with each crash, so that a job that causes one does not hammer its upstream. */
const RESTART_MS = { first: 1000, longest: 5 * MINUTE_MS };

export interface Service {
  url: string;
  gate: Gate;
}

function pipelinesChild(context: Context, options?: Partial<ChildOptions>): Child<PipelineSteps> {
  const module = moduleBeside(import.meta.url, './pipelines-child');
  const child = new Child<PipelineSteps>({ title: 'almanac pipelines', module, setup: setupOf(context), ...options });
  context.onClose(() => child.close());
  return child;
}

function keepPipelinesRunning(context: Context, site: Site): void {
  let pauseMs = RESTART_MS.first;
  let startedAt = 0;
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  function start(): void {
    startedAt = performance.now();
    child.call('keepRunning', site).catch((error) => restart(messageOf(error)));
  }

  function restart(cause: string): void {
    if (timer || isStopped) return;
    if (performance.now() - startedAt > RESTART_MS.longest) pauseMs = RESTART_MS.first;
    context.log.error(`The pipelines stopped (${cause}), and start again in ${pauseMs / 1000} s`);
    timer = setTimeout(() => {
      timer = undefined;
      start();
    }, pauseMs);
    pauseMs = Math.min(2 * pauseMs, RESTART_MS.longest);
  }

  const child = pipelinesChild(context, { niceness: PIPELINES_NICENESS, onCrash: restart });
  context.onClose(async () => {
    isStopped = true;
    clearTimeout(timer);
  });
  start();
}

/** In a process of its own, which delays no poll and gives its memory back. */
function loadPastOnce(context: Context, { warehouse }: Gate): void {
  const { stop } = backfillOnce(context, warehouse, async (id) => {
    const child = pipelinesChild(context, { title: 'almanac backfill', niceness: BACKFILL_NICENESS });
    await child.call('backfill', id).finally(() => child.close());
  });
  context.onClose(async () => stop());
}

/** A gate, with the pipelines in a child process. On the sample world or a replay, the port opens once all is published. */
export async function startService(context: Context): Promise<Service> {
  const isReplay = context.settings.isGiven(core.replay);
  // A second service started by mistake must not first change the data of the one that runs.
  await assertPortFree(context);
  // The operator waits for this one, so it has full priority. Its memory is given back when it ends.
  const first = pipelinesChild(context);
  await first.call('open');
  const { gate, listen } = await openServingGate(context);
  await first.call('loadFirstData');

  // Documents name the port, and port 0 is only known once it is open.
  let url = context.settings.get(core.port) === 0 ? await listen() : undefined;
  if (isReplay || context.world) await first.call('publish', gate.site);
  await first.close();
  url ??= await listen();
  if (!isReplay) keepPipelinesRunning(context, gate.site);
  loadPastOnce(context, gate);
  return { url, gate };
}
