// Loads a CSV file of five million rows, in turns with DuckDB alone. Each load has a process of its own.
import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import { median } from '../../schemas/values/numbers.ts';
import { launch } from '../support/processes.ts';
import { report } from './measure.ts';

const ROWS = { large: 5_000_000, small: 500_000 };
const DAYS = 100;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

/** A day's readings come together and in no order, so the file is far from key order. Keys start alike, as ids do. */
async function writeReadings(file, rows) {
  const stations = rows / DAYS;
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  await connection.run(`COPY (
    SELECT printf('station-%06d', (range * 7919) % ${stations}) AS station,
      DATE '2026-01-01' + (range // ${stations})::INTEGER AS day,
      (hash(range) % 8000)::INTEGER / 100 - 40 AS celsius, hash(range + 1) % 100000 AS samples,
      ['clear', 'cloudy', 'rain', 'snow', 'fog'][1 + (hash(range + 2) % 5)::INTEGER] AS sky
    FROM range(${rows})) TO '${file}'`);
  connection.closeSync();
  instance.closeSync();
  utimesSync(file, 1, 1);
}

async function step(name, ...words) {
  const script = fileURLToPath(new URL('tables-steps.ts', import.meta.url));
  const { stdout, stderr } = await launch(process.execPath, ['--import', 'tsx', script, name, ...words]).ended;
  if (!stdout.startsWith('{')) throw new Error(`${name} failed: ${stderr}`);
  return JSON.parse(stdout);
}

export default async function (directory) {
  const [large, small] = [join(directory, 'large'), join(directory, 'small')];
  for (const [size, rows] of Object.entries(ROWS)) {
    mkdirSync(join(directory, size));
    await writeReadings(join(directory, size, 'readings.csv'), rows);
  }
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(join(large, 'data'), { recursive: true, force: true });
    const [bare, ours] = [await step('bare', large), await step('load', large)];
    rounds.push({ bare, ours, stored: await step('bare', large, join(large, 'data', 'bare.duckdb')) });
    if (rounds[round].ours.rows !== ROWS.large) throw new Error(`${rounds[round].ours.rows} rows were loaded`);
  }
  const middle = (side, figure) => Math.round(median(rounds.map((round) => round[side][figure])));
  const megabytes = Math.round(statSync(join(large, 'readings.csv')).size / 1e6);
  const note = (figure) => `${middle('ours', figure)} ms against ${middle('bare', figure)} ms`;
  const ratio = (figure) => median(rounds.map(({ ours, bare }) => ours[figure] / bare[figure]));
  report(`5 million rows (${megabytes} MB): load over bare read_csv`, ratio('ms'), { atMost: 3, note: note('ms') });
  report('the same in processor time', ratio('cpuMs'), { note: note('cpuMs') });
  report(
    'the load over bare read_csv into a database file',
    median(rounds.map(({ ours, stored }) => ours.ms / stored.ms)),
    {
      note: `${middle('stored', 'ms')} ms for the latter`,
    },
  );
  report('peak memory of the load, MB', Math.max(...rounds.map(({ ours }) => ours.peakMb)), { atMost: 1000 });
  report('longest other commit during the load, ms', Math.max(...rounds.map(({ ours }) => ours.longestCommitMs)));

  const again = await step('load', large);
  report('an unchanged file: parts and captures written', again.written, {
    atMost: 0,
    note: `${Math.round(again.ms)} ms`,
  });

  await step('load', small);
  const lookups = await step('lookups', large, small);
  for (const [name, [onLarge, onSmall]] of Object.entries(lookups)) {
    const times = `${onLarge.toFixed(2)} ms against ${onSmall.toFixed(2)} ms`;
    report(`uncached lookup of ${name}: 5 million rows over 500,000`, onLarge / onSmall, { atMost: 2, note: times });
  }
}
