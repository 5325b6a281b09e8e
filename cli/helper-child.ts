// A gate's helper process. It opens no ledger and no receipt key, and reads the release that the gate names.

import { join } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { createHeavyWork, type HeavyWork, type Task } from '../gate/heavy-work.ts';
import { keyedHashWith } from '../gate/secret-key.ts';
import { unsoldSources } from '../pipelines/source-entry.ts';
import type { Clock } from '../platform/clock.ts';
import { createLog } from '../platform/log.ts';
import { createScratch } from '../platform/scratch.ts';
import { Settings } from '../platform/settings.ts';
import { openStores } from '../platform/store/open-stores.ts';
import { tuneHeap } from '../platform/tune-heap.ts';
import { messageOf } from '../schemas/errors.ts';
import type { Lookups } from '../schemas/lookup.ts';
import * as core from '../schemas/service/settings.ts';
import { Data } from '../snapshots/data.ts';
import { Engine } from '../snapshots/engine.ts';
import { EMPTY_RELEASE, partHashesOf, type Release } from '../snapshots/release.ts';
import { type ChildSetup, clockOf } from './child-setup.ts';
import { loadCatalog } from './load-catalog.ts';

/** As in a gate. DuckDB spills to disk beyond it. */
const MEMORY_LIMIT_MB = 110;

export interface HelperSteps {
  start(): void;
  /** The release that later tasks read, and where the gate has its parts. */
  adopt(release: Release, files: Map<string, string>): void;
  /** The next piece of a request's body, which its task then comes without. */
  receive(taskId: number, piece: Buffer): void;
  run(name: keyof HeavyWork, taskId: number, task: Task): Promise<unknown>;
  close(): Promise<void>;
}

/** Few tasks ask an upstream, and the code for it would add half again to this process's memory. */
function lazyLookups(catalog: Catalog, settings: Settings, clock: Clock): Lookups {
  let opened: Promise<Lookups> | undefined;
  return {
    async get(lookup, input) {
      opened ??= import('./open-lookups.ts').then(({ openLookups }) => openLookups(catalog, settings, clock));
      return (await opened).get(lookup, input);
    },
  };
}

export default async function (setup: ChildSetup & { secretKey: string }): Promise<HelperSteps> {
  tuneHeap();
  const settings = new Settings(setup.settings);
  const log = createLog(settings.get(core.logFormat));
  const engine = await Engine.open({
    store: (await openStores(settings)).private,
    directory: createScratch(join(settings.get(core.dataDirectory), 'scratch')),
    memoryLimitMb: MEMORY_LIMIT_MB,
    servesRequests: true,
  });
  const catalog = await loadCatalog(settings);
  const lookups = lazyLookups(catalog, settings, clockOf(setup));
  const unsold = unsoldSources(catalog.pipelines.sources, settings);
  const work = createHeavyWork(
    catalog,
    { lookups, unsoldSources: unsold, keyedHash: keyedHashWith(setup.secretKey) },
    log,
  );
  let data = new Data(engine, EMPTY_RELEASE);
  const received = new Map<number, Buffer[]>();
  return {
    start: () => undefined,
    adopt(release, files) {
      data = new Data(engine, release);
      engine.borrowed = files;
      engine.keepOnly(partHashesOf(release)).catch((error) => log.warn(`Old parts stay open: ${messageOf(error)}`));
    },
    receive: (taskId, piece) => void received.set(taskId, [...(received.get(taskId) ?? []), piece]),
    run(name, taskId, task) {
      if (task.unread) task.unread.body = Buffer.concat(received.get(taskId) as Buffer[]);
      received.delete(taskId);
      return work[name](data, task as never);
    },
    close: () => engine.close(),
  };
}
