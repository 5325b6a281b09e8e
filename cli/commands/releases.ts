import { type Rebuilt, rebuild } from '../../pipelines/rebuild.ts';
import { rollBack } from '../../pipelines/rollback.ts';
import type { Runner } from '../../pipelines/runner.ts';
import { siteOf } from '../../publish/site.ts';
import { UsageError } from '../../schemas/errors.ts';
import { countBy } from '../../schemas/values/collections.ts';
import { MANIFEST_PREFIX, type Release, readListed } from '../../snapshots/release.ts';
import type { Change } from '../../snapshots/transaction.ts';
import type { Run } from '../command.ts';
import type { Context } from '../context.ts';
import { diffText } from '../diff-text.ts';
import { openHeld, publishRelease } from '../open-pipelines.ts';
import { mayPublish, recordSettings } from '../recorded-settings.ts';
import { tableOf } from '../table.ts';

const MAX_NAMED = 6;

export const releases: Run = async ({ open }) => {
  const { private: store } = await (await open()).stores();
  const rows: object[] = [];
  let before: Release | undefined;
  for await (const release of readListed(store, await store.list(MANIFEST_PREFIX))) {
    const changed = Object.keys(release.datasets).filter(
      (name) => release.datasets[name]?.hash !== before?.datasets[name]?.hash,
    );
    const named = changed.length > MAX_NAMED ? `${changed.length} datasets` : changed.join(', ');
    rows.push({ release: release.sequence, made: release.created_at, changed: named });
    before = release;
  }
  console.log(tableOf(rows));
};

/** The release says which days were rewritten, so if this is killed, the next publication does the same. */
async function publishAnew(context: Context, { options: { warehouse } }: Runner, say = console.log): Promise<number> {
  // Only now, so that a command that is refused changes nothing.
  await recordSettings(context, warehouse, false);
  if (!mayPublish(context, warehouse)) return 0;
  const { uploaded, failures } = await publishRelease(context, warehouse, siteOf(context.settings));
  say(`Release ${warehouse.data.release.sequence}: ${uploaded} files uploaded. Purge the CDN if past days changed.`);
  for (const failure of failures) context.log.error(failure);
  return failures.length > 0 ? 1 : 0;
}

export const rollback: Run = async ({ words: [number = '', ...names], open }) => {
  if (!/^\d+$/.test(number)) throw new UsageError('Name the release: almanac rollback N. almanac releases lists them.');
  const context = await open();
  const runner = await openHeld(context, 'reading');
  const undo = ['almanac rollback', runner.options.warehouse.data.release.sequence, ...names].join(' ');
  console.log(`Rolled back ${(await rollBack(runner, Number(number), names)).join(', ')}. To undo it: ${undo}`);
  return publishAnew(context, runner);
};

function logText(entries: readonly Change[], done: string): string[] {
  const counts = Object.entries(countBy(entries, ({ type }) => type)).map(([type, count]) => `${count} ${type}`);
  return counts.length > 0 ? [`Change log entries ${done}: ${counts.join(', ')}`] : [];
}

function rebuiltText({ ids, rounds, notes, retracted, logged, changes }: Rebuilt): string {
  const lines = [
    `${changes ? 'Would rebuild' : 'Rebuilt'} ${ids.join(', ')} from ${rounds} rounds`,
    ...notes,
    ...(changes ? [diffText(changes)] : []),
    ...logText(retracted, changes ? 'to retract' : 'retracted'),
    ...logText(logged, changes ? 'to add' : 'added'),
    ...(changes ? ['Nothing was stored.'] : []),
  ];
  return lines.join('\n');
}

export const rebuildCommand: Run = async ({ words, flags, open }) => {
  const isDryRun = flags['dry-run'] === true;
  const context = await open();
  const runner = await openHeld(context, 'reading');
  const rebuilt = await rebuild(runner, words, { isDryRun });
  const release = runner.options.warehouse.data.release.sequence;
  console.log(flags.json ? JSON.stringify({ release, ...rebuilt }) : rebuiltText(rebuilt));
  return isDryRun ? 0 : publishAnew(context, runner, flags.json ? context.log.info : console.log);
};
