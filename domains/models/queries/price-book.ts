import { type Data, groupBy, mapInTurns, memoryView, nearMatches, rowsAt, sql } from '../../../frame.ts';
import { makerOf } from '../../common/providers.ts';
import { defaultOffer } from '../costing/default-offer.ts';
import { PRICED_SUFFIX, unwrapName } from '../costing/logged-name.ts';
import { ofSnapshot, Resolver } from '../costing/resolver.ts';
import { BUNDLED_CATALOG, type Offer, type OfferRow, offers } from '../datasets/prices.ts';
import { canonicalModel, listingKey } from '../rules/model-identity.ts';
import { sameModel } from '../rules/same-model.ts';
import { Sightings } from './sightings.ts';

export { defaultOffer, offerPerHost } from '../costing/default-offer.ts';

/** Clouds that run closed models on their own machines. */
const OWN_MACHINES = ['bedrock', 'bedrock-mantle', 'azure', 'azure-cognitive-services', 'vertex'];

export type PricedOffer = Offer & { input: number; output: number };
type Listed = Pick<Offer, 'host' | 'listing'>;
type Names = Pick<Offer, 'model' | 'spelling' | 'aliases'>;

export function isPriced(offer: Offer): offer is PricedOffer {
  return offer.input !== null && offer.output !== null;
}

export function isChat(offer: Offer): offer is PricedOffer {
  return offer.kind === 'chat' && isPriced(offer);
}

export interface Model {
  id: string;
  name: string;
  /** Its maker, or the host of its default offer where the maker is not known. */
  provider: string;
  offer: Offer;
  listings: Offer[];
}

export interface Match {
  model: Model;
  offer: Offer;
  /** The name is of a listing that no catalog has, and this is the nearest one of the same model. */
  standsIn?: boolean;
}

export function standInNotes({ offer, standsIn }: Match, asked: string): string[] {
  return standsIn
    ? [`No catalog lists ${asked}; ${offer.host}/${offer.listing} stands in, and its price may differ.`]
    : [];
}

function modelOf(id: string, listings: Offer[]): Model {
  const offer = defaultOffer(listings);
  const named = [offer, ...listings].filter(({ name }) => name);
  // A variant's name would speak of its speed or its quantisation.
  const name = (named.find(({ spelling }) => !spelling) ?? named[0])?.name ?? id;
  // Catalogs mark an undated id "(latest)", which reads as if it were the maker's newest model.
  return {
    id,
    name: id.endsWith('latest') ? name : name.replace(/ \(latest\)$/, ''),
    provider: makerOf(id) ?? offer.host,
    offer,
    listings,
  };
}

/** By the vote of its listings, since resellers mark a few closed models open. */
export function isOpenWeights({ listings }: Model): boolean {
  const votes = (open: boolean): number => listings.filter(({ open_weights }) => open_weights === open).length;
  return votes(true) > votes(false);
}

/** The maker that a reseller passes a closed model's calls on to, and so fails and ends with. */
export function relayedTo({ model, offer: { host } }: Match): string | null {
  const maker = makerOf(model.id);
  return host === maker || OWN_MACHINES.includes(host) || isOpenWeights(model) ? null : maker;
}

/** Resellers' dates are often off, so without the default host's own the middle one is taken. */
export function releaseOf({ offer, listings }: Model): string | undefined {
  const dates = listings.flatMap(({ released }) => released ?? []).sort();
  return offer.released ?? dates[Math.floor(dates.length / 2)];
}

/** A model's id, then the other ids that its listings' names give. */
export function idsOf({ id, listings }: Model): string[] {
  return [...new Set([id, ...listings.flatMap(({ spelling }) => spelling ?? [])])];
}

/** The models at one time. */
export class PriceBook {
  readonly models: ReadonlyMap<string, Model>;
  readonly #resolver: Resolver<Offer>;
  readonly #rows: readonly Offer[];
  #byKey: Map<string, Offer> | undefined;

  constructor(
    rows: readonly Offer[],
    resolver = new Resolver(rows),
    models = new Map(Array.from(resolver.byModel, ([id, own]) => [id, modelOf(id, own)])),
  ) {
    this.models = models;
    this.#resolver = resolver;
    this.#rows = rows;
  }

  /** See `Resolver#find`. */
  find(given: string): Match | undefined {
    const found = this.#resolver.find(given);
    return (
      found && { model: this.models.get(found.offer.model) as Model, offer: found.offer, standsIn: found.standsIn }
    );
  }

  /** The model that another dataset means by an id from `canonicalModel`. */
  byId(id: string): Model | undefined {
    return this.models.get(id) ?? this.models.get(this.#resolver.bySpelling.get(id)?.[0]?.model ?? '');
  }

  /** What a listing is called today, whether or not it is still listed, and whatever id it was stored under. */
  namesOf(listed: Listed): Names {
    this.#byKey ??= new Map(this.#rows.map((offer) => [listingKey(offer), offer]));
    const held = this.#byKey.get(listingKey(listed));
    if (held) return { model: held.model, spelling: held.spelling, aliases: held.aliases };
    const spelling = canonicalModel(listed.listing, listed.host);
    const name = sameModel(listed.listing, listed.host);
    const model = this.byId(name)?.id ?? name;
    return { model, spelling: spelling === model ? null : spelling, aliases: null };
  }

  /** For comparing hosts: the model that a name finds, with only the listings that can stand for that name. */
  modelFor(given: string): Model | undefined {
    const { model, offer } = this.find(given) ?? {};
    if (offer && PRICED_SUFFIX.test(given)) return modelOf(offer.model, [offer]);
    const dated = model && ofSnapshot(model.listings, given);
    // A name like `moonshot-v1-128k` asks for that much context.
    const least = /-\d+k\b/i.test(given) ? offer?.context_window : null;
    const listings = least ? dated?.filter(({ context_window }) => (context_window ?? least) >= least) : dated;
    if (!model || listings === model.listings) return model;
    return listings?.length ? modelOf(model.id, [...listings]) : undefined;
  }

  suggest(given: string): string[] {
    return nearMatches(canonicalModel(given), this.models.keys());
  }
}

async function wholeBook(rows: readonly Offer[]): Promise<PriceBook> {
  const resolver = new Resolver<Offer>();
  const models = new Map<string, Model>();
  await mapInTurns(rows, (offer) => resolver.add(offer));
  await mapInTurns(resolver.byModel, ([id, own]) => models.set(id, modelOf(id, own)));
  return new PriceBook(rows, resolver, models);
}

export const priceBook = memoryView([offers], async (data) =>
  wholeBook(await data.rows(offers, sql`valid_to IS NULL`)),
);

/** Stored rows under the ids that their models have today. */
export async function withPresentIds<Row extends Listed>(data: Data, rows: readonly Row[]): Promise<(Row & Names)[]> {
  const book = await data.load(priceBook);
  const known = new Map<string, Names>();
  return mapInTurns(rows, (row) => {
    const names = known.get(listingKey(row)) ?? book.namesOf(row);
    known.set(listingKey(row), names);
    return { ...row, ...names };
  });
}

const offersAt = rowsAt(offers, withPresentIds);

/** The models at a time, without the offers that had long gone unseen. The contract must read `observedDays`. */
export async function priceBookAt(data: Data, time: string): Promise<PriceBook> {
  const sightings = await Sightings.until(data, time);
  return wholeBook((await offersAt(data, time)).filter((offer) => sightings.isRecent(offer)));
}

/** By any id, spelling or listing ever held: the ids that its model's rows are stored under. */
const storedIds = memoryView([offers], async (data) => {
  const rows = await data.all<Listed & { stored: string }>(
    sql`SELECT DISTINCT model AS stored, host, listing FROM ${offers} ORDER BY ALL`,
  );
  const ids = new Map<string, Set<string>>();
  await mapInTurns(
    groupBy(await withPresentIds(data, rows), ({ model }) => model),
    ([model, own]) => {
      const stored = new Set(own.map((row) => row.stored));
      for (const name of new Set([model, ...own.flatMap(({ listing, spelling }) => [listing, spelling ?? model])])) {
        const known = ids.get(name);
        ids.set(name, known ? new Set([...known, ...stored]) : stored);
      }
    },
  );
  return ids;
});

/** Every row ever held of the models that these names could mean, oldest first, under today's ids. */
export async function offerHistory(data: Data, names: readonly string[]): Promise<OfferRow[]> {
  const book = await data.load(priceBook);
  const known = await data.load(storedIds);
  const ids = names.flatMap((given) => {
    const name = unwrapName(given, () => false);
    const tails = [name, name.slice(name.indexOf('/') + 1), name.slice(name.indexOf(':') + 1)];
    const guesses = [book.find(given)?.model.id ?? '', ...tails, ...tails.map((tail) => canonicalModel(tail))];
    return guesses.flatMap((guess) => [...(known.get(guess) ?? [])]);
  });
  if (ids.length === 0) return [];
  const query = sql`SELECT * FROM ${offers} WHERE model IN ${[...new Set(ids)]} ORDER BY valid_from, host, listing, model`;
  return withPresentIds(data, await data.all<OfferRow>(query));
}

/** For models that may be gone: a book of each listing's last row. */
export function lastKnownBook(history: readonly OfferRow[]): PriceBook {
  return new PriceBook([...new Map(history.map((row) => [listingKey(row), row])).values()]);
}

/** The bundled list gives way to the live catalogs, and a backfilled one that is not read live ends at the cutover. Neither is a removal. */
export function wouldShowRemoval(data: Data, { catalog, catalogs }: Offer): boolean {
  const read = data.confirmationsOf(offers);
  return catalog !== BUNDLED_CATALOG && catalogs.some((one) => one in read);
}
