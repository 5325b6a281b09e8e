import type { Data, ResponseOf } from '../../../frame.ts';
import {
  type DateRange,
  endOfDay,
  groupBy,
  heldAt,
  type NoCharge,
  noData,
  observed,
  percentChange,
} from '../../../frame.ts';
import type { priceSeries as contract } from '../contracts/price-history.ts';
import { BUNDLED_CATALOG, LIVE_CATALOGS, type OfferRow } from '../datasets/prices.ts';
import { blendedPrice } from '../rules/token-cost.ts';
import { isPriced, lastKnownBook, offerHistory, offerPerHost, priceBook, standInNotes } from './price-book.ts';
import { Sightings } from './sightings.ts';

type Series = ResponseOf<typeof contract>;

function isHeldIn({ valid_from, valid_to }: OfferRow, { from, to }: DateRange): boolean {
  return valid_from <= endOfDay(to) && (valid_to === null || valid_to > endOfDay(from));
}

/** One host's price on each day that a catalog listing it was captured. Other days are missing, never filled in. */
export async function priceSeries(data: Data, name: string, range: DateRange): Promise<Series | NoCharge> {
  const book = await data.load(priceBook);
  const rows = await offerHistory(data, [name]);
  // Once a listing has ended, its name finds another in today's book.
  const named = rows.filter(
    (row) =>
      `${row.host}/${row.listing}` === name && isPriced(row) && row.catalog !== BUNDLED_CATALOG && isHeldIn(row, range),
  );
  const match = lastKnownBook(named).find(name) ?? book.find(name) ?? lastKnownBook(rows).find(name);
  if (!match) return noData(`No catalog has listed ${name}.`, { did_you_mean: book.suggest(name) });

  const { model, host, listing } = match.offer;
  const atHost = rows.filter((row) => row.model === model && row.host === host);
  const own = atHost.filter((row) => row.listing === listing);
  const isPlain = name === model || name === `${host}/${model}`;
  const days = groupBy(await observed(data, LIVE_CATALOGS, range), ({ date }) => date);
  const sightings = await Promise.all([...days.keys()].map((date) => Sightings.until(data, endOfDay(date))));
  const points = [...days].flatMap(([date, captures], index) => {
    // A host may rename its listing; the model's plain name follows it, and an exact id does not.
    const held = heldAt(own, endOfDay(date));
    const [offer] = held.length === 0 && isPlain ? offerPerHost(heldAt(atHost, endOfDay(date))) : held;
    const wasSeen = captures.some(({ source }) => offer?.catalogs.some((catalog) => catalog === source));
    const observed_at = offer && sightings[index]?.isRecent(offer) && sightings[index].observedAt(offer);
    if (!observed_at || !wasSeen || !isPriced(offer)) return [];
    return [
      {
        date,
        input: offer.input,
        output: offer.output,
        blended: blendedPrice(offer) as number,
        catalog: offer.catalog,
        observed_at,
      },
    ];
  });

  const [first] = points;
  const latest = points.at(-1);
  if (!first || !latest) {
    return noData(`No capture of ${LIVE_CATALOGS.join(', ')} prices ${model} from ${range.from} to ${range.to}.`, {
      model,
      range,
    });
  }
  const blended = points.map((point) => point.blended);
  const changes = points.filter(({ input, output }, index) => {
    const before = points[index - 1];
    return before && (before.input !== input || before.output !== output);
  });
  const summary = {
    first,
    latest,
    min_blended: Math.min(...blended),
    max_blended: Math.max(...blended),
    delta_pct_blended: percentChange(first.blended, latest.blended),
    changes_detected: changes.length,
    days_with_data: points.length,
    days_missing: range.days - points.length,
  };
  return { model, provider: match.model.provider, host, range, points, summary, notes: standInNotes(match, name) };
}
