import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { DirectoryStore } from '../../platform/store/directory-store.ts';
import { dataset, historyDataset } from '../../schemas/dataset.ts';
import { Warehouse } from '../../snapshots/warehouse.ts';
import { NOW, temporaryDirectory, testClock } from '../support/almanac.ts';

const directory = temporaryDirectory();
let warehouse;
beforeAll(async () => {
  const store = new DirectoryStore(join(directory, 'private'));
  const scratch = join(directory, 'scratch');
  warehouse = await Warehouse.open({
    store,
    directory: scratch,
    memoryLimitMb: 200,
    clock: testClock(),
    origin: 'live',
  });
});
afterAll(async () => {
  await warehouse.close();
  rmSync(directory, { recursive: true });
});

const first = (name) => dataset({ name, description: '', key: ['id'], columns: { id: z.int(), cents: z.int() } });

test('old rows are read through each migration, and rewritten at the next load', async () => {
  const before = first('fees');
  const rows = Array.from({ length: 10_000 }, (_, id) => ({ id, cents: 100 }));
  await warehouse.transact((tx) => tx.put(before, rows));
  await warehouse.transact(async (tx) => {
    await tx.put(before, [{ id: 1, cents: 250 }]);
    await tx.remove(before, [{ id: 0 }]);
  });
  expect(warehouse.data.release.datasets.fees.parts).toHaveLength(2);
  const after = dataset({
    name: 'fees',
    description: '',
    key: ['code'],
    columns: { code: z.string(), card: z.object({ usd: z.number() }), note: z.string().nullable() },
    version: 3,
    migrations: {
      2: { select: 'SELECT id, cents / 100 AS usd FROM previous' },
      3: { select: "SELECT 'a' || id AS code, json_object('usd', usd) AS card FROM previous", previousKey: ['id'] },
    },
  });
  const read = await warehouse.data.rows(after);
  expect([read.length, read[0]]).toEqual([9999, { code: 'a1', card: { usd: 2.5 }, note: null }]);

  const added = { code: 'b', card: { usd: 1 }, note: 'new' };
  await warehouse.transact((tx) => tx.put(after, [added]));
  expect(warehouse.data.release.datasets.fees.version).toBe(3);
  expect(await warehouse.data.rows(after)).toEqual([...read, added]);
  await expect(warehouse.data.rows(before)).rejects.toThrow(
    'fees is stored in format 3; this Almanac reads 1. Upgrade',
  );
  await expect(warehouse.transact((tx) => tx.replace(before, []))).rejects.toThrow('Upgrade');
});

test('a history with a renamed column is refused until it is migrated, and then goes on from its current rows', async () => {
  const declare = (columns, rest) => historyDataset({ name: 'rates', description: '', key: ['id'], columns, ...rest });
  await warehouse.transact((tx) => tx.track(declare({ id: z.int(), a: z.int() }), [{ id: 1, a: 5 }], { at: NOW }));
  const renamed = declare({ id: z.int(), b: z.int() });
  const refusal = 'rates is stored with the column a, and declared with b. Raise its version';
  await expect(warehouse.data.rows(renamed)).rejects.toThrow(refusal);
  await expect(warehouse.transact((tx) => tx.track(renamed, [{ id: 1, b: 5 }], { at: NOW }))).rejects.toThrow(refusal);
  const migrations = { 2: { select: 'SELECT * RENAME (a AS b) FROM previous' } };
  const after = declare({ id: z.int(), b: z.int() }, { version: 2, migrations });
  const differences = await warehouse.transact((tx) => tx.track(after, [{ id: 1, b: 5 }], { at: NOW }));
  expect(differences).toEqual({ added: [], changed: [], removed: [] });
});

test('without a migration the rows are refused, until they are replaced as a rebuild does', async () => {
  await warehouse.transact((tx) => tx.put(first('dues'), [{ id: 1, cents: 1 }]));
  const after = { ...first('dues'), version: 2 };
  await expect(warehouse.transact((tx) => tx.put(after, [{ id: 2, cents: 2 }]))).rejects.toThrow('almanac rebuild');
  await warehouse.transact((tx) => tx.replace(after, [{ id: 2, cents: 2 }]));
  expect(await warehouse.data.rows(after)).toEqual([{ id: 2, cents: 2 }]);
});
