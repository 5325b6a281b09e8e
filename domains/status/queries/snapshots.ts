import { compareText } from '../../../frame.ts';
import { providerOf } from '../../common/providers.ts';
import type { SnapshotReader } from '../../common/snapshot-reader.ts';
import { worstPolled } from '../rules/service-state.ts';
import { probesBetween, statsByProvider } from './probe-stats.ts';
import { polledDays, uptimePercent } from './uptime.ts';

/** `status` is the worst that the day's polls read. */
export const statusSnapshot: SnapshotReader = {
  sources: ['status-pages'],
  async read(data, date) {
    const services = (await polledDays(data, { from: date, to: date })).map(({ provider, polls, api_polls }) => ({
      name: providerOf(provider).name,
      provider,
      status: worstPolled(polls),
      apiStatus: worstPolled(api_polls),
      uptime_pct: uptimePercent(polls),
      polls,
    }));
    return { services: services.sort((a, b) => compareText(a.provider, b.provider)) };
  },
  hasData: ({ services }) => (services as { status: string }[]).some(({ status }) => status !== 'unknown'),
};

export const probeSnapshot: SnapshotReader = {
  sources: ['probes'],
  read: async (data, date) => ({ providers: statsByProvider(await probesBetween(data, { from: date, to: date })) }),
};
