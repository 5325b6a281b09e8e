// One step of the tables benchmark, named by the first argument. It prints its figures as JSON.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { compileSql, withEmptyDatabase } from '../../catalog/config/compile-sql.ts';
import { paramType } from '../../catalog/config/param-types.ts';
import { createClock } from '../../platform/clock.ts';
import { median } from '../../schemas/values/numbers.ts';
import { sql } from '../../snapshots/sql.ts';
import { Warehouse } from '../../snapshots/warehouse.ts';
import { openTables } from '../support/tables.ts';

const ENTRY = {
  from: 'readings.csv',
  columns: { station: 'text', day: 'date', celsius: 'number', samples: 'integer', sky: 'text' },
  key: ['station', 'day'],
};
const LOOKUPS = 200;
const COMMIT_PAUSE_MS = 250;

async function timed(work) {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return {
    ms: performance.now() - started,
    cpuMs: (user + system) / 1000,
    peakMb: process.resourceUsage().maxRSS / 1024,
  };
}

/** In memory, unless a database file is named. */
async function bare(directory, database) {
  const connection = await (await DuckDBInstance.create(database)).connect();
  return timed(() => connection.run(`CREATE TABLE readings AS FROM read_csv('${join(directory, ENTRY.from)}')`));
}

/** A whole run: copy, archive, check, sort, store and release. Empty commits beside it stand in for status polls. */
async function load(directory) {
  const { warehouse, table } = await openTables(directory);
  const stored = async () =>
    (await warehouse.store.list('')).filter(({ key }) => !/^(releases|runs)\//.test(key)).length;
  const before = await stored();
  let longestCommitMs = 0;
  let isLoading = true;
  const polling = (async () => {
    for (; isLoading; await sleep(COMMIT_PAUSE_MS)) {
      longestCommitMs = Math.max(longestCommitMs, (await timed(() => warehouse.transact(async () => undefined))).ms);
    }
  })();
  const figures = await timed(async () => {
    const { status, message } = await table(ENTRY).run();
    if (status !== 'ok') throw new Error(message);
  });
  isLoading = false;
  await polling;
  const { rows } = warehouse.data.release.datasets.weather.parts[0];
  return { ...figures, rows, longestCommitMs, written: (await stored()) - before };
}

/** In turns, on engines set up as a gate's, and never the same station twice. */
async function lookups(...directories) {
  const sides = [];
  for (const directory of directories) {
    const tables = await openTables(directory);
    const options = {
      store: tables.warehouse.store,
      directory: join(directory, 'gate'),
      clock: createClock(undefined),
    };
    const { data } = await Warehouse.open({ ...options, origin: 'live', memoryLimitMb: 110, servesRequests: true });
    const { dataset } = tables.table(ENTRY);
    const { stations } = await data.one(sql`SELECT count(DISTINCT station) AS stations FROM ${dataset}`);
    sides.push({ data, dataset, stations });
  }
  const conditions = { 'one row': "day = '2026-02-03'", "a station's 100 rows": 'true' };
  const figures = {};
  let number = 0;
  for (const [name, condition] of Object.entries(conditions)) {
    const text = `FROM weather WHERE station = $station AND ${condition}`;
    const { query } = await withEmptyDatabase((duckdb) =>
      compileSql(duckdb, text, { station: paramType.parse('text') }, [sides[0].dataset]),
    );
    const times = sides.map(() => []);
    for (let lookup = 0; lookup < LOOKUPS; lookup++, number++) {
      for (const [index, { data, stations }] of sides.entries()) {
        const station = `station-${String((number * 7919) % stations).padStart(6, '0')}`;
        const started = performance.now();
        const rows = await data.all(query({ station }, 1000));
        times[index].push(performance.now() - started);
        if (rows.length === 0) throw new Error(`${station} was not found`);
      }
    }
    figures[name] = times.map(median);
  }
  return figures;
}

const [name, ...words] = process.argv.slice(2);
console.log(JSON.stringify(await { bare, load, lookups }[name](...words)));
