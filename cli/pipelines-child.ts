// The process that ingests, publishes and tidies for `up` and the demo.
import { gateKeys } from '../pipelines/service/gate-reports.ts';
import { Settings } from '../platform/settings.ts';
import { tuneHeap } from '../platform/tune-heap.ts';
import type { Site } from '../publish/site.ts';
import { type ChildSetup, clockOf } from './child-setup.ts';
import { loadFirstData, loadRecordings, recordingsOf } from './first-data.ts';
import { openContext } from './open-context.ts';
import { keepRunning, openRunner, publishRelease } from './open-pipelines.ts';
import { recordSettings } from './recorded-settings.ts';
import { reportSkipped, summaryOfPast } from './report-past.ts';

export interface PipelineSteps {
  /** Throws if these settings may not be used on this store. */
  open(): Promise<void>;
  loadFirstData(): Promise<void>;
  publish(site: Site): Promise<void>;
  keepRunning(site: Site): Promise<void>;
  backfill(id: string): Promise<void>;
  close(): Promise<void>;
}

export default async function (setup: ChildSetup): Promise<PipelineSteps> {
  const context = await openContext(new Settings(setup.settings), clockOf(setup), setup.worldStart);
  let recordings: ReturnType<typeof recordingsOf>;
  let runner: Awaited<ReturnType<typeof openRunner>>;
  return {
    async open() {
      recordings = recordingsOf(context);
      runner = await openRunner(context, 'reading');
    },
    async loadFirstData() {
      // Not before, since the gate may yet refuse to start.
      await recordSettings(context, runner.options.warehouse, true);
      if (recordings) await loadRecordings(context, runner, recordings);
      else await loadFirstData(context, runner);
      await runner.run(gateKeys);
    },
    async publish(site) {
      const { failures } = await publishRelease(context, runner.options.warehouse, site);
      for (const failure of failures) context.log.error(`Publishing failed: ${failure}`);
    },
    async keepRunning(site) {
      tuneHeap();
      keepRunning(context, await openRunner(context), site);
    },
    async backfill(id) {
      const { backfill } = await import('../pipelines/past/backfill.ts');
      // Its progress would draw over the service's own lines.
      context.log.progress = undefined;
      const results = await backfill(await openRunner(context, 'reading'), [id]);
      reportSkipped(context.log, results);
      for (const result of results) context.log[result.error ? 'warn' : 'info'](`${id}: ${summaryOfPast(result)}`);
    },
    close: () => context.close(),
  };
}
