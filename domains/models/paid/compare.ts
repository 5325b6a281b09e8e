import { type Handler, noData, type ResponseOf, withRanks } from '../../../frame.ts';
import { currentStatus } from '../../status/queries/current-status.ts';
import type { compare as contract } from '../contracts/compare.ts';
import { retirements } from '../queries/deprecations.ts';
import { isPriced, priceBook, standInNotes } from '../queries/price-book.ts';
import { tierOf } from '../queries/price-list.ts';
import { benchmarksIn, scoreBook, scoredAs } from '../queries/scores.ts';
import { listingKey } from '../rules/model-identity.ts';
import { cardOf } from '../rules/rate-cards.ts';
import { pricingOf, statusAt } from './route-signals.ts';

type Answer = ResponseOf<typeof contract>;
type Compared = Answer['models'][number];

/** Highest first unless told, leaving out models that have no such figure. */
function placing(
  models: readonly Compared[],
  figureOf: (model: Compared) => number | null | undefined,
  first: 'highest' | 'lowest' = 'highest',
): Answer['rankings']['most_context'] {
  const placed = models.flatMap((model) => {
    const value = figureOf(model);
    return model.id && typeof value === 'number'
      ? [{ id: model.id, name: model.name ?? model.id, host: model.host, value }]
      : [];
  });
  placed.sort((a, b) => (first === 'highest' ? b.value - a.value : a.value - b.value));
  return withRanks(placed, ({ value }) => value);
}

export const compare: Handler<typeof contract> = async ({ ids }, { data, now }) => {
  const book = await data.load(priceBook);
  const scores = await data.load(scoreBook);
  const going = await data.load(retirements);
  const services = await currentStatus(data, now);
  const found = ids.map((asked) => {
    const match = book.find(asked);
    return { asked, match, own: (match && scoredAs(scores, match.model)) ?? {} };
  });
  const benchmark_keys = benchmarksIn(found.map(({ own }) => own));

  const models = found.map(({ asked, match, own }): Compared => {
    const { model, offer } = match ?? {};
    const rated = offer && cardOf(offer).free ? { ...offer, input: 0, output: 0 } : offer;
    const priced = rated && isPriced(rated) ? rated : undefined;
    return {
      matched: match !== undefined,
      asked,
      id: model?.id ?? null,
      name: model?.name ?? null,
      provider: model?.provider ?? null,
      host: offer?.host ?? null,
      tier: priced ? tierOf(priced) : null,
      pricing: priced ? pricingOf(priced) : null,
      context_window: offer?.context_window ?? null,
      capabilities: offer?.capabilities ?? [],
      status: match ? statusAt(match, services) : null,
      sunset_date: (match && going.ending(match)?.sunset_on) ?? null,
      benchmarks: Object.fromEntries(benchmark_keys.map((key) => [key, own[key] ?? null])),
      notes: match ? standInNotes(match, asked) : [],
      did_you_mean: match ? undefined : book.suggest(asked),
    };
  });
  const unmatched = models.filter(({ matched }) => !matched);
  const distinct = new Set(found.flatMap(({ match }) => (match ? listingKey(match.offer) : [])));
  if (distinct.size < 2) {
    const did_you_mean = unmatched.flatMap((model) => model.did_you_mean ?? []);
    const names = unmatched.map(({ asked }) => asked).join(', ');
    const cause = names ? `no catalog lists ${names}` : 'these names are one offer';
    return noData(`A comparison needs two models, and ${cause}.`, { did_you_mean });
  }
  const rankings = {
    cheapest_blended: placing(models, ({ pricing }) => pricing?.blended, 'lowest'),
    most_context: placing(models, ({ context_window }) => context_window),
    by_benchmark: Object.fromEntries(
      benchmark_keys.map((key) => [key, placing(models, ({ benchmarks }) => benchmarks[key])]),
    ),
  };
  if (benchmark_keys.length + rankings.cheapest_blended.length + rankings.most_context.length === 0)
    return noData(`No token price, context window or score is held for any of ${ids.join(', ')}.`);
  return { benchmark_keys, models, rankings };
};
