// Prices calls on their own days from the file `/api/rates.json`, with no further request.
import type { RateFile } from '../contracts/rates.ts';
import type { Catalog } from '../datasets/prices.ts';
import type { Listed } from './default-offer.ts';
import { baseRates, type RateCard } from './rate-card.ts';
import { type Resolved, Resolver } from './resolver.ts';

export const RATE_FILE_FORMAT = 1;
/** Logs have few names and days. One with more starts the cache again, so that memory stays bounded. */
const MAX_REMEMBERED = 50_000;

type Period = RateFile['listings'][number]['periods'][number];
type Dated = Listed & { periods: Period[]; card: RateCard };

export interface Quote {
  isPriced: true;
  model: string;
  host: string;
  listing: string;
  /** The name is of a listing that no catalog has, and this is the nearest one of the same model. */
  standsIn: boolean;
  card: RateCard;
  catalog: Catalog;
  /** The last day, up to the one asked for, on which that catalog was read. Null for bundled prices. */
  observedOn: string | null;
}

export interface NoQuote {
  isPriced: false;
  /** `no_history`: it was first listed later. `ended`: it had left the catalogs. `no_price`: it was listed without one. */
  reason: 'not_listed' | 'no_history' | 'ended' | 'no_price';
  /** For `no_history` and `ended`: the nearest day on which it was listed. */
  nearestDay?: string;
}

function dayBefore(day: string): string {
  return new Date(Date.parse(day) - 1).toISOString().slice(0, 10);
}

/**
 * @example
 * const quote = new RateHistory(file).quote('claude-opus-4-8[1m]', '2026-07-01');
 * if (quote.isPriced) priceUsage(quote.card, { input: 1200, output: 300, requests: 1 });
 */
export class RateHistory {
  readonly #file: RateFile;
  readonly #aliases: Map<string, string>;
  /** Every listing ever held, at its last rates. */
  readonly #ever: Resolver<Dated>;
  readonly #quotes = new Map<string, Map<string, Quote | NoQuote>>();
  #remembered = 0;

  /** `aliases` maps the caller's own deployment names to names that the file knows. */
  constructor(file: RateFile, aliases: Record<string, string> = {}) {
    if (file.format !== RATE_FILE_FORMAT) {
      const found = file.format === undefined ? 'holds no rates' : `has format ${file.format}`;
      throw new Error(`The rate file ${found}; this version of Almanac reads format ${RATE_FILE_FORMAT}`);
    }
    this.#file = file;
    this.#aliases = new Map(Object.entries(aliases).map(([alias, name]) => [alias.trim().toLowerCase(), name]));
    this.#ever = new Resolver(
      file.listings.map(({ spelling = null, aliases = null, ...listed }) =>
        this.#during({ ...listed, spelling, aliases }, listed.periods.at(-1) as Period),
      ),
    );
  }

  #during(listed: Omit<Dated, 'catalog' | 'input' | 'output' | 'card'>, [, , index, catalog]: Period): Dated {
    const card = this.#file.cards[index] as RateCard;
    // An image model's maker may list no rate for text, and is still the one that a bare name means.
    const { input, output_image, output = output_image } = baseRates(card);
    const hasBoth = input !== undefined && output !== undefined;
    return { ...listed, catalog, card, input: hasBoth ? input : null, output: hasBoth ? output : null };
  }

  /** The rates at the end of a UTC day (`YYYY-MM-DD`). With `provider`, only that host answers. Repeats cost two lookups. */
  quote(name: string, day: string, provider?: string): Quote | NoQuote {
    const key = provider ? `${provider}\n${name}` : name;
    const known = this.#quotes.get(key)?.get(day);
    if (known) return known;
    if (this.#remembered++ >= MAX_REMEMBERED) {
      this.#quotes.clear();
      this.#remembered = 0;
    }
    const quote = this.#lookUp(name, day, provider);
    this.#quotes.set(key, (this.#quotes.get(key) ?? new Map()).set(day, quote));
    return quote;
  }

  /** A name in lower case, or what the caller's alias for it stands for. */
  meaningOf(given: string): string {
    const name = given.toLowerCase();
    return (this.#aliases.size > 0 && this.#aliases.get(name.trim())?.toLowerCase()) || name;
  }

  #lookUp(given: string, day: string, provider: string | undefined): Quote | NoQuote {
    const alias = this.#aliases.get(given.trim().toLowerCase());
    const find = (resolver: Resolver<Dated>): Resolved<Dated> | undefined =>
      alias ? resolver.find(alias) : resolver.find(given, provider);
    const ever = find(this.#ever);
    if (!ever) return { isPriced: false, reason: 'not_listed' };
    const held = (this.#ever.byModel.get(ever.offer.model) ?? []).flatMap((listed) => {
      const period = listed.periods.find(([from, to]) => from <= day && (to === null || day < to));
      return period ? [this.#during(listed, period)] : [];
    });
    // The call went to one host, so another that was listed sooner or longer does not answer for it.
    const found = find(new Resolver(held.filter(({ host }) => host === ever.offer.host)));
    if (!found) {
      const { periods } = ever.offer;
      const end = periods.findLast(([from]) => from <= day)?.[1];
      return end
        ? { isPriced: false, reason: 'ended', nearestDay: dayBefore(end) }
        : { isPriced: false, reason: 'no_history', nearestDay: periods[0]?.[0] };
    }
    const { model, host, listing, card, catalog } = found.offer;
    if (card.rates.length === 0 && !card.free) return { isPriced: false, reason: 'no_price' };
    const last = this.#file.observed[catalog]?.findLast(([from]) => from <= day)?.[1];
    const observedOn = last === undefined ? null : last < day ? last : day;
    return { isPriced: true, model, host, listing, standsIn: found.standsIn, card, catalog, observedOn };
  }
}
