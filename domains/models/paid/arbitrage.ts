import type { Handler, ResponseOf } from '../../../frame.ts';
import { median, noData, round } from '../../../frame.ts';
import { providerId } from '../../common/providers.ts';
import type { arbitrage as contract } from '../contracts/hosting.ts';
import { offers } from '../datasets/prices.ts';
import { bySpeed, type Hosted, hostMatrix, missingSpeeds } from '../queries/host-prices.ts';
import { canonicalModel } from '../rules/model-identity.ts';

const MAX_LISTED = 100;

function opportunityOf({ hosts, ...model }: Hosted): ResponseOf<typeof contract>['opportunities'][number] {
  const [cheapest] = hosts;
  const dearest = hosts.at(-1) ?? cheapest;
  const typical = median(hosts.map(({ blended }) => blended)) as number;
  const savingOn = (price: number): number => round(100 * (1 - cheapest.blended / price), 2);
  return {
    ...model,
    host_count: hosts.length,
    cheapest,
    dearest,
    fastest: hosts.filter(({ output_tps }) => output_tps !== null).sort(bySpeed)[0] ?? null,
    median_blended: round(typical, 8),
    spread_usd: round(dearest.blended - cheapest.blended, 8),
    savings_pct: savingOn(dearest.blended),
    savings_vs_median_pct: savingOn(typical),
  };
}

export const arbitrage: Handler<typeof contract> = async ({ family, min_savings_pct }, { data }) => {
  const starts = family ? [family, canonicalModel(family) || family] : [];
  const inFamily = (one: Hosted): boolean =>
    !family || starts.some((start) => one.model.startsWith(start)) || one.family === providerId(family);
  const found = [...(await data.load(hostMatrix)).values()]
    .filter(inFamily)
    .map(opportunityOf)
    .filter(({ savings_pct }) => savings_pct > 0 && savings_pct >= min_savings_pct)
    .sort((a, b) => b.savings_pct - a.savings_pct);
  if (found.length === 0) return noData('No model of that family is sold at two prices so far apart.');
  const opportunities = found.slice(0, MAX_LISTED);
  return {
    capturedAt: data.confirmedAt(offers) as string,
    total_matched: found.length,
    count: opportunities.length,
    opportunities,
    missing_inputs: missingSpeeds(data),
  };
};
