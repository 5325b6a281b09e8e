// One workload's cost on one offer.
import { type ParamsOf, type ResponseOf, round } from '../../../frame.ts';
import type { costProjection as contract } from '../contracts/price.ts';
import { type Money, toUsd } from '../costing/money.ts';
import { hourlyRemark } from '../costing/peak-hours.ts';
import { priceUsage, type Tariff, tariffFor, type Usage } from '../costing/price-usage.ts';
import { baseRates, type Meter, type RateCard, type RateSet, thresholdsOf } from '../costing/rate-card.ts';
import { BUNDLED_CATALOG, NEVER, type Offer } from '../datasets/prices.ts';
import { type Match, standInNotes } from '../queries/price-book.ts';
import { cardOf } from '../rules/rate-cards.ts';

type Params = ParamsOf<typeof contract>;
export type Projection = ResponseOf<typeof contract>['projections'][number];

const DAYS = { week: 7n, month: 30n, year: 365n };
/** A workload can give these, so leaving one at nought is the caller's word. */
const IN_WORKLOAD: readonly string[] = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'];

/** An image model's output is images, and a speech model's is audio. */
function outputMeterOf({ kind }: Offer, { output_image, output_audio, input_audio }: RateSet): Meter {
  if (kind === 'image' && output_image) return 'output_image';
  return kind === 'audio' && output_audio && !input_audio ? 'output_audio' : 'output';
}

interface Day {
  input: Money;
  output: Money;
  requests: Money;
  total: Money;
  missing: Meter[];
  assumed: Meter[];
}

function dayAt(card: RateCard, outputMeter: Meter, params: Params, prompt_tokens: number): Day {
  const conditions = { service_tier: params.service_tier, prompt_tokens };
  const prompts: Usage = {
    input: params.input_tokens_per_day,
    cache_read: params.cache_read_tokens_per_day,
    cache_write: params.cache_write_tokens_per_day,
    cache_write_1h: params.cache_write_1h_tokens_per_day,
  };
  const input = priceUsage(card, prompts, conditions);
  const output = priceUsage(card, { [outputMeter]: params.output_tokens_per_day }, conditions);
  const requests = priceUsage(card, { requests: params.requests_per_day }, conditions);
  return {
    input: input.amount ?? 0n,
    output: output.amount ?? 0n,
    requests: requests.amount ?? 0n,
    total: (input.amount ?? 0n) + (output.amount ?? 0n) + (requests.amount ?? 0n),
    missing: [...input.missing, ...output.missing, ...requests.missing],
    assumed: [...input.assumed, ...output.assumed, ...requests.assumed],
  };
}

/** The mean prompt stands in when the caller gives a number of requests and no length. */
function promptOf(params: Params): number | undefined {
  if (params.prompt_tokens !== undefined || !params.requests_per_day) return params.prompt_tokens;
  const cached = params.cache_read_tokens_per_day + params.cache_write_tokens_per_day;
  return Math.round(
    (params.input_tokens_per_day + cached + params.cache_write_1h_tokens_per_day) / params.requests_per_day,
  );
}

function ratesLeftOut(base: RateSet, tariff: Tariff, outputMeter: Meter, params: Params): Record<string, number> {
  const leftOut: Record<string, number> = {};
  for (const meter of Object.keys(base) as Meter[]) {
    const isUsed = meter === outputMeter || (meter === 'requests' && params.requests_per_day !== undefined);
    const isGiven = IN_WORKLOAD.includes(meter) && (meter !== 'output' || outputMeter === 'output');
    if (!isUsed && !isGiven) leftOut[meter] = tariff[meter]?.price ?? (base[meter] as number);
  }
  return leftOut;
}

function notesOn(match: Match, asked: string, prompt: number | undefined, today: string): string[] {
  const { offer } = match;
  const notes = offer.disagreements.map(({ catalog, input, output }) => `${catalog} lists ${input}/${output} instead.`);
  notes.unshift(...standInNotes(match, asked));
  if ((prompt ?? 0) > (offer.context_window ?? Number.POSITIVE_INFINITY)) {
    notes.push(`The prompt does not fit its context of ${offer.context_window} tokens.`);
  }
  if (offer.retires_on && offer.retires_on < NEVER) {
    notes.push(`${offer.host} ${offer.retires_on <= today ? 'retired' : 'retires'} it on ${offer.retires_on}.`);
  }
  if (offer.catalog === BUNDLED_CATALOG) notes.push('The price is from the bundled list, not a live catalog.');
  return notes;
}

export function projectCost(asked: string, match: Match, params: Params, today: string): Projection {
  const { model, offer } = match;
  const card = cardOf(offer);
  const base = baseRates(card);
  const outputMeter = outputMeterOf(offer, base);
  const unmatched = { model: asked, matched: false as const, did_you_mean: [] };
  if (!card.free && (base.input === undefined || base[outputMeter] === undefined)) {
    return { ...unmatched, reason: 'no_token_price' };
  }
  const prompt = promptOf(params);
  const day = dayAt(card, outputMeter, params, prompt ?? 0);
  const tariff = tariffFor(card, prompt ?? 0, { service_tier: params.service_tier });
  const [input, output] = [tariff.input?.price, tariff[outputMeter]?.price];
  if (day.missing.length > 0 || input === undefined || output === undefined) {
    return {
      ...unmatched,
      reason: 'no_rate',
      missing_rates: day.missing.length > 0 ? day.missing : ['input', outputMeter],
    };
  }

  const notes = notesOn(match, asked, prompt, today);
  const thresholds = params.prompt_tokens === undefined ? thresholdsOf(card, params.service_tier) : [];
  const long_prompts = thresholds
    .filter((above) => above >= (prompt ?? 0))
    .map((above_tokens) => {
      const { total, missing } = dayAt(card, outputMeter, params, above_tokens + 1);
      const totalOf = (days: bigint): number | null => (missing.length > 0 ? null : toUsd(total * days));
      return { above_tokens, daily_total: totalOf(1n), monthly_total: totalOf(DAYS.month) };
    });
  const rates_left_out = ratesLeftOut(base, tariff, outputMeter, params);
  if (long_prompts[0]) {
    notes.push(
      `Prompts over ${long_prompts[0].above_tokens} tokens have other rates: see long_prompts, or give prompt_tokens.`,
    );
  }
  if (thresholds.length > long_prompts.length)
    notes.push(`Every prompt is taken to have the mean length, ${prompt} tokens.`);
  if (day.assumed.length > 0) {
    notes.push(`No rate is listed for ${day.assumed.join(' or ')} under these terms, so the ordinary one is used.`);
  }
  if (outputMeter !== 'output') notes.push(`Output is priced at the ${outputMeter} rate.`);
  if (rates_left_out.requests) {
    notes.push(`A fee of ${rates_left_out.requests} USD a request is left out: give requests_per_day.`);
  }
  if (offer.kind === 'audio' && outputMeter === 'output' && (base.input_audio || base.output_audio)) {
    notes.push('Tokens are priced as text. Audio has the rates in rates_left_out.');
  }
  const hourly = hourlyRemark(offer.host, card, params.date ?? today);
  if (hourly) notes.push(`At ${offer.host} ${hourly}.`);
  if (card.free) notes.push('The host lists it as free, within its rate limits.');
  return {
    model: model.id,
    provider: model.provider,
    matched: true,
    asked,
    host: offer.host,
    listing: offer.listing,
    rates: { input_per_1m: input, output_per_1m: output, blended_per_1m: round((input + output) / 2, 8) },
    daily: {
      input_cost: toUsd(day.input),
      output_cost: toUsd(day.output),
      request_cost: toUsd(day.requests),
      total: toUsd(day.total),
    },
    weekly_total: toUsd(day.total * DAYS.week),
    monthly_total: toUsd(day.total * DAYS.month),
    yearly_total: toUsd(day.total * DAYS.year),
    long_prompts,
    rates_left_out,
    notes,
  };
}
