import type { Data, Handler } from '../../../frame.ts';
import { endOfDay, noData, observed } from '../../../frame.ts';
import { gpuOffers } from '../../models/datasets/market.ts';
import { type PriceBook, priceBookAt } from '../../models/queries/price-book.ts';
import type * as contracts from '../contracts/time-machine.ts';
import { MACHINE_DATASETS, type MachineDataset } from '../contracts/time-machine.ts';
import { firstOpenDay } from '../queries/snapshots.ts';
import { MACHINE, machineDays } from '../queries/time-machine.ts';

const MIN_RESOLVED = 3;
const WHERE_TO_LOOK = '/api/time-machine/coverage lists the days.';

type Snapshot = { captured_at: string; data: Record<string, unknown> };

/** Only the sources that a paid answer sees count: a day captured by none of them has nothing to sell. */
async function gpuCapturedAt(data: Data, date: string): Promise<string | undefined> {
  const days = await observed(data, Object.keys(data.confirmationsOf(gpuOffers)), { from: date, to: date });
  return days.at(-1)?.captured_at;
}

async function capturedAt(data: Data, dataset: MachineDataset, date: string): Promise<string | undefined> {
  return dataset === 'gpu' ? gpuCapturedAt(data, date) : (await data.load(machineDays))[dataset].get(date);
}

const hasRows = (snapshot: Snapshot['data']): boolean =>
  Object.values(snapshot).some((value) => Array.isArray(value) && value.length > 0);

/** Null too for a day that was captured with nothing to show, as when every status page failed. */
async function snapshotOf(
  data: Data,
  dataset: MachineDataset,
  date: string,
  prices?: PriceBook,
): Promise<Snapshot | null> {
  const captured_at = await capturedAt(data, dataset, date);
  if (!captured_at) return null;
  const { read, hasData = hasRows } = MACHINE[dataset];
  const held = await read(data, date, prices);
  return hasData(held) ? { captured_at, data: held } : null;
}

async function freeGpuFile(data: Data, date: string): Promise<{ free_gpu_file?: string }> {
  return (await data.load(machineDays)).gpu.has(date) ? { free_gpu_file: `/api/history/${date}/gpu-pricing` } : {};
}

export const timeMachine: Handler<typeof contracts.timeMachine> = async ({ dataset, date }, { data, now }) => {
  const snapshot = await snapshotOf(data, dataset, date);
  const free = dataset === 'gpu' ? await freeGpuFile(data, date) : {};
  if (snapshot) return { dataset, date, final: date < firstOpenDay(now), ...free, ...snapshot };
  const hint = free.free_gpu_file
    ? `The GPU prices of ${date} are not sold. They are free at ${free.free_gpu_file}.`
    : `Nothing of ${dataset} was captured on ${date}. ${WHERE_TO_LOOK}`;
  return noData(hint, { dataset, date, ...free });
};

export const timeMachineAll: Handler<typeof contracts.timeMachineAll> = async ({ date }, { data, now }) => {
  const coverage: Record<string, boolean> = {};
  const resolved = (): number => Object.values(coverage).filter(Boolean).length;
  for (const name of MACHINE_DATASETS) coverage[name] = (await capturedAt(data, name, date)) !== undefined;
  const domains: Record<string, Snapshot | null> = {};
  // Reading is slow, so a day that cannot be sold is not read.
  if (resolved() >= MIN_RESOLVED) {
    const prices = await priceBookAt(data, endOfDay(date));
    const snapshots = await Promise.all(MACHINE_DATASETS.map((name) => snapshotOf(data, name, date, prices)));
    for (const [index, name] of MACHINE_DATASETS.entries()) {
      domains[name] = snapshots[index] ?? null;
      coverage[name] = domains[name] !== null;
    }
  }
  const held = { resolved: resolved(), coverage, ...(await freeGpuFile(data, date)) };
  if (held.resolved < MIN_RESOLVED) {
    return noData(`Fewer than ${MIN_RESOLVED} datasets were captured on ${date}. ${WHERE_TO_LOOK}`, { date, ...held });
  }
  return { date, final: date < firstOpenDay(now), ...held, domains };
};
