import {
  dayOf,
  type Handler,
  invalidParameter,
  NoCharge,
  noData,
  type ParamsOf,
  type ResponseOf,
  round,
  withRanks,
} from '../../../frame.ts';
import { providerId } from '../../common/providers.ts';
import type { costVerdict as contract } from '../contracts/hosting.ts';
import { toUsd } from '../costing/money.ts';
import { hourlyRemark } from '../costing/peak-hours.ts';
import { priceUsage, type Usage } from '../costing/price-usage.ts';
import { baseRates } from '../costing/rate-card.ts';
import { likelyEndRemark, retirements } from '../queries/deprecations.ts';
import { idsToSend, lossesOf, mainNameOf } from '../queries/host-offers.ts';
import { byCost, comparable, findSellers, missingSpeeds, type Seller } from '../queries/host-prices.ts';
import { isChat, type Match } from '../queries/price-book.ts';
import { cardOf } from '../rules/rate-cards.ts';

type Answer = ResponseOf<typeof contract>;
type HostCost = Answer['cheapest'];

const DEFAULT_TOKENS = 1_000_000;
/** A smaller saving is a catalog's rounding. */
const MIN_SAVING_PCT = 1;
const NO_CACHE_RATE = 'it lists no discount for cached tokens';

function workloadOf(params: ParamsOf<typeof contract>): Answer['workload'] {
  const { monthly_tokens, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } = params;
  const cache = { cache_read_tokens, cache_write_tokens };
  if (input_tokens !== undefined && output_tokens !== undefined) {
    const total = input_tokens + output_tokens + cache_read_tokens + cache_write_tokens;
    if (monthly_tokens !== undefined && ![total, input_tokens + output_tokens].includes(monthly_tokens))
      throw invalidParameter('monthly_tokens', 'is not the sum of input_tokens and output_tokens. Leave it out');
    if (total > 0) return { input_tokens, output_tokens, ...cache };
    throw invalidParameter('input_tokens', 'or output_tokens must be above 0');
  }
  if (input_tokens !== undefined) throw invalidParameter('output_tokens', 'must be given with input_tokens');
  if (output_tokens !== undefined) throw invalidParameter('input_tokens', 'must be given with output_tokens');
  if (cache_read_tokens + cache_write_tokens > 0)
    throw invalidParameter('input_tokens', 'must be given with cached tokens');
  const half = (monthly_tokens ?? DEFAULT_TOKENS) / 2;
  return { input_tokens: half, output_tokens: half, ...cache };
}

type Costed = Seller & { remarks: string[] };

/** The seller at the cost of the caller's own mix, or nothing if a rate is unknown. */
function costed(seller: Seller, usage: Usage, prompt_tokens: number, today: string): Costed[] {
  const { input, output } = seller.price;
  const card = seller.offer ? cardOf(seller.offer) : { rates: [{ input, output }] };
  const { amount, assumed } = priceUsage(card, usage, { prompt_tokens });
  if (amount === null || prompt_tokens > (seller.offer?.context_window ?? prompt_tokens)) return [];
  const { requests } = baseRates(card);
  const hourly = hourlyRemark(seller.host, card, today);
  const remarks = [
    ...(hourly ? [hourly] : []),
    ...(assumed.includes('cache_read') ? [NO_CACHE_RATE] : []),
    ...(requests ? [`it also charges ${requests} USD a request`] : []),
  ];
  return [{ ...seller, cost: toUsd(amount), remarks }];
}

function recommend(
  ranking: HostCost[],
  current: HostCost | null,
  { vs_current_usd, vs_current_pct }: Answer['savings'],
): string {
  const cheapest = ranking[0] as HostCost;
  const { provider, monthly_cost_usd, caveats } = cheapest;
  if (current && (vs_current_pct ?? 0) < MIN_SAVING_PCT) {
    const but = current.caveats.length > 0 ? ` But ${current.caveats.join('; ')}.` : '';
    return `Stay with ${current.provider}: no host with a confirmed price saves ${MIN_SAVING_PCT}%.${but}`;
  }
  const doubt = current?.caveats.includes(NO_CACHE_RATE)
    ? `, unless ${current.provider} has a cache discount that no catalog lists`
    : '';
  const lead = current
    ? `Moving from ${current.provider} to ${provider} saves ${vs_current_usd} USD a month (${vs_current_pct}%)${doubt}.`
    : `${provider} is cheapest, at ${monthly_cost_usd} USD a month.`;
  if (caveats.length === 0) return current ? `${lead} Check its quantisation and rate limits first.` : lead;
  const whole = ranking.find((one) => one.caveats.length === 0);
  const instead = whole
    ? ` The cheapest with no listed loss is ${whole.provider}, at ${whole.monthly_cost_usd} USD.`
    : '';
  return `${lead} But ${caveats.join('; ')}.${instead}`;
}

export const costVerdict: Handler<typeof contract> = async (params, { data, now }) => {
  const workload = workloadOf(params);
  const today = dayOf(now);
  const found = await findSellers(data, params.model, today);
  if (found instanceof NoCharge) return found;
  const { model, sellers } = found;
  const {
    input_tokens: input,
    output_tokens: output,
    cache_read_tokens: cache_read,
    cache_write_tokens: cache_write,
  } = workload;
  const all = sellers.flatMap((seller) =>
    costed(seller, { input, output, cache_read, cache_write }, params.prompt_tokens, today),
  );
  const named = params.current_provider && providerId(params.current_provider);
  // A price that is not believed on its own is not believed in any mix.
  const plausible = new Set(comparable(model, sellers, named).map(({ host }) => host));
  const believed = comparable(
    model,
    all.filter(({ host }) => plausible.has(host)),
    named,
  ).sort(byCost(model));
  if (believed.length === 0) return noData(`No host has rates for ${model.id} with this mix and length of prompt.`);

  const own = believed.find(({ host }) => named && mainNameOf(host) === mainNameOf(named));
  const from = { model, offer: own?.offer ?? model.offer };
  const idOf = await idsToSend(data);
  const going = await data.load(retirements);
  const endOf = (match: Match): string[] => {
    const [sunset, likely] = [going.ending(match)?.sunset_on, going.likelyEnd(match)];
    return [...(sunset ? [`it shuts down there on ${sunset}`] : []), ...(likely ? [likelyEndRemark(likely)] : [])];
  };
  const shown = ({ price, offer, cost, remarks }: Costed): HostCost => ({
    ...price,
    listing: offer ? idOf(offer) : null,
    monthly_cost_usd: cost,
    caveats: [
      ...(offer ? [...lossesOf(from, { model, offer }), ...endOf({ model, offer })] : ['its limits are not listed']),
      ...remarks,
    ],
  });
  const costs = believed.map(shown);
  const cheapest = costs[0] as HostCost;
  const current = own ? shown(own) : null;
  const saved = current && round(current.monthly_cost_usd - cheapest.monthly_cost_usd, 6);
  const savings = {
    vs_current_usd: saved,
    vs_current_pct: saved && current ? round((100 * saved) / current.monthly_cost_usd, 2) : saved,
  };
  const doubted = all.filter((one) => !believed.includes(one) && one.cost < cheapest.monthly_cost_usd);
  const isListed = model.listings.some((offer) => offer.host === named && isChat(offer));
  const isKept = sellers.some(({ host }) => host === named);
  const reason = isKept
    ? 'has no believable price for this use'
    : `${isListed ? 'is ending' : 'lists no price for'} ${model.id}`;
  const unlisted = named && !current ? [`${named} ${reason}`] : [];
  return {
    verdict_kind: 'inference_cost',
    model: model.id,
    workload,
    cheapest,
    current,
    savings,
    ranking: withRanks(costs, ({ monthly_cost_usd }) => monthly_cost_usd),
    unconfirmed: doubted.sort(byCost(model)).map(shown),
    recommendation: [...unlisted, recommend(costs, current, savings)].join('. '),
    missing_inputs: [...unlisted.map((why) => `current_provider: ${why}`), ...missingSpeeds(data)],
  };
};
