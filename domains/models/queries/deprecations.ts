import { addDays, compareText, type Data, groupBy, memoryView, sql } from '../../../frame.ts';
import { makerOf } from '../../common/providers.ts';
import type { Deprecation } from '../contracts/deprecation.ts';
import { deprecationNotices, type Notice } from '../datasets/market.ts';
import { NEVER, type Offer, type OfferRow, offers } from '../datasets/prices.ts';
import { canonicalModel, isCloudId, isSnapshot, listingKey, snapshotDate } from '../rules/model-identity.ts';
import { scoreKeyOf } from '../rules/tested-model.ts';
import { mainNameOf } from './host-offers.ts';
import { isOpenWeights, type Match, type PriceBook, priceBook, relayedTo, withPresentIds } from './price-book.ts';

/** The catalogs that give shutdown dates. */
const DATING_CATALOGS = ['litellm', 'openrouter'];
/** Azure dates every model's end at its launch. One that is further off than this is no reason to avoid a host. */
const LEAVING_DAYS = 90;
const CATALOG_PAGES = {
  modelsdev: 'https://models.dev',
  litellm: 'https://github.com/BerriAI/litellm/blob/main/model_prices_and_context_window.json',
  openrouter: 'https://openrouter.ai/models',
  'genai-prices': 'https://github.com/pydantic/genai-prices',
};

export interface Retirement extends Notice {
  model: string;
  name: string | null;
  /** A catalog marks it deprecated, whatever the dates say. */
  isMarked: boolean;
}

type Listed = Pick<Offer, 'model' | 'host' | 'listing'>;

function fromCatalog({ model, host, listing, name, deprecated, retires_on, catalogs, catalog }: Offer): Retirement {
  const dating = catalogs.find((one) => DATING_CATALOGS.includes(one));
  return {
    model,
    host,
    listing,
    name,
    isMarked: deprecated,
    announced_on: null,
    deprecated_on: null,
    sunset_on: retires_on && retires_on < NEVER ? retires_on : null,
    replacements: [],
    url: CATALOG_PAGES[(retires_on && dating) || catalog],
  };
}

/** What a host's notices leave out of the ids that callers send. */
const AS_IN_NOTICES = new Map<string, [RegExp, string]>([
  ['bedrock', [/^(.*\/)?((us|eu|au|jp|apac|ca|global|us-gov)\.)?/, '']],
  ['azure', [/^.*\//, '']],
  ['vertex', [/@.*/, '']],
  ['openai', [/^ft:(.*?)(-\d{4})?$/, 'ft-$1']],
]);

/** A listing as its host's notices would name it. */
function asInNotices({ model, host: given, listing: sent }: Listed): Listed {
  const host = mainNameOf(given);
  const rule = AS_IN_NOTICES.get(host);
  const listing = rule ? sent.replace(...rule) : sent;
  // A month and day, as in `gpt-3.5-turbo-instruct-0914`, can also name a model of its own.
  return { model, host, listing: listing.replace(/-\d{4}$/, '') === model ? model : listing };
}

/** Who is shutting which listing down, and when. A date belongs to one host: others may keep the model. */
export class Retirements {
  readonly all: readonly Retirement[];
  readonly #byListing: Map<string, Retirement>;
  readonly #byModel: Map<string, Retirement[]>;
  readonly #prices: PriceBook;

  /** A host's own notice overrules a catalog. */
  constructor(marked: readonly Offer[], notices: readonly Notice[], prices: PriceBook) {
    this.#prices = prices;
    this.#byListing = new Map(marked.map((offer) => [listingKey(offer), fromCatalog(offer)]));
    for (const notice of notices) {
      const { name = null, isMarked = false, sunset_on = null } = this.#byListing.get(listingKey(notice)) ?? {};
      const model = prices.namesOf(notice).model;
      this.#byListing.set(listingKey(notice), {
        ...notice,
        model,
        name,
        isMarked,
        sunset_on: notice.sunset_on ?? sunset_on,
      });
    }
    // A catalog names no replacement, but its date for another id of a model is from the same announcement.
    const eventOf = ({ host, model, sunset_on }: Retirement): string => `${host} ${scoreKeyOf(model)} ${sunset_on}`;
    const announced = [...this.#byListing.values()].filter((one) => one.sunset_on && one.replacements.length > 0);
    const replacementsIn = new Map(announced.map((one) => [eventOf(one), one.replacements]));
    for (const one of this.#byListing.values()) {
      if (one.replacements.length === 0) one.replacements = replacementsIn.get(eventOf(one)) ?? [];
    }
    this.all = [...this.#byListing.values()];
    this.#byModel = groupBy(this.all, ({ model }) => scoreKeyOf(model));
  }

  ofModel(model: string): readonly Retirement[] {
    return this.#byModel.get(scoreKeyOf(model)) ?? [];
  }

  /** A host's spellings of one dated snapshot go together. */
  #ofSnapshot(offer: Listed): Retirement | undefined {
    const own = this.#byListing.get(listingKey(offer));
    const date = snapshotDate(offer.listing);
    // A region's or a deployment's id can have a date of its own.
    const isTwin = ({ host, listing, sunset_on }: Retirement): boolean =>
      host === offer.host && snapshotDate(listing) === date && sunset_on !== null && !isCloudId(listing);
    if (own?.sunset_on || !date) return own;
    return this.ofModel(offer.model).find(isTwin) ?? this.#noticeOnPlainName(offer, date) ?? own;
  }

  /** A notice on a plain name covers the snapshots that there were when it was given. */
  #noticeOnPlainName({ host, listing }: Listed, date: string): Retirement | undefined {
    const notice = this.#byListing.get(listingKey({ host, listing: listing.replace(/-20\d\d-?\d\d-?\d\d$/, '') }));
    return notice?.sunset_on && date < (notice.announced_on ?? '').replaceAll('-', '') ? notice : undefined;
  }

  /** A plain name like `gpt-4o` goes when the last of its dated snapshots at that host does, and not before. */
  of(offer: Listed): Retirement | undefined {
    const own = this.#ofSnapshot(offer);
    if (own?.sunset_on) return own;
    const named = asInNotices(offer);
    const general = listingKey(named) === listingKey(offer) ? undefined : this.of(named);
    if (general?.sunset_on) return general;
    if (isSnapshot(offer.listing)) return own;
    // `claude-3-5-haiku-latest` is that version's last snapshot, while `mistral-large-latest` moves on.
    const version = /^(.*\d.*)-latest$/.exec(offer.listing)?.[1];
    if (version) {
      const plain = { host: offer.host, listing: version };
      return this.of({ ...plain, model: this.#prices.namesOf(plain).model }) ?? own;
    }
    // Some snapshots have no full date, like `grok-4-0709`, and are known only by name.
    const isNamedSnapshot = (name: string): boolean =>
      name !== canonicalModel(offer.listing) && name !== offer.model && scoreKeyOf(name) === offer.model;
    const isSibling = ({ host, listing }: Listed): boolean =>
      host === offer.host && (isSnapshot(listing) || isNamedSnapshot(canonicalModel(listing)));
    const going = this.ofModel(offer.model).filter(isSibling);
    const listed = this.#prices.models.get(offer.model)?.listings.filter(isSibling) ?? [];
    if (listed.some((one) => !this.#ofSnapshot(one))) return own;
    return going.sort((a, b) => compareText(a.sunset_on ?? '', b.sunset_on ?? '')).at(-1) ?? own;
  }

  /** The maker's word on a model, or on the snapshot that `name` dates, however the maker spells it. */
  atMaker(model: string, name: string): Retirement | undefined {
    const host = makerOf(model);
    if (!host) return undefined;
    const offer = this.#prices.models.get(model)?.offer;
    // With no date in the name, this finds the maker's own spelling of the plain name.
    const own = this.ofModel(model).filter(
      (one) => one.host === host && one.model === model && snapshotDate(one.listing) === snapshotDate(name),
    );
    const known = own.find(({ listing }) => canonicalModel(listing) === model) ?? own[0];
    if (isSnapshot(name)) return known && this.of(known);
    const isSoldPlain = offer?.host === host && !isSnapshot(offer.listing);
    return this.of({ model, host, listing: isSoldPlain ? offer.listing : (known?.listing ?? model) });
  }

  /** What ends calls to an offer: its host's shutdown or, at a reseller of a closed model, the maker's if sooner. */
  ending(match: Match): Retirement | undefined {
    const own = this.of(match.offer);
    const atMaker = relayedTo(match) ? this.atMaker(match.model.id, match.offer.listing) : undefined;
    return own && (own.sunset_on ?? NEVER) < (atMaker?.sunset_on ?? NEVER) ? own : (atMaker ?? own);
  }

  /** For a cloud that has given no date for a closed model: the maker's, which its own is likely to follow. */
  likelyEnd(match: Match): Retirement | undefined {
    if (isOpenWeights(match.model) || this.ending(match)) return undefined;
    const atMaker = this.atMaker(match.model.id, match.offer.listing);
    return atMaker?.sunset_on ? atMaker : undefined;
  }

  /** The first replacement, then its replacement if that is going too, and so on. */
  chainOf(retirement: Retirement): string[] {
    const chain: string[] = [];
    let next = retirement.replacements[0];
    while (next && next !== retirement.listing && !chain.includes(next)) {
      chain.push(next);
      const listed = { host: retirement.host, listing: next };
      next = this.of({ ...listed, model: this.#prices.namesOf(listed).model })?.replacements[0];
    }
    return chain;
  }
}

/** Catalogs drop a model once it is gone, so its last row is kept if it had a date. */
export const retirements = memoryView([offers, deprecationNotices], async (data) => {
  const marked = await data.all<OfferRow>(sql`
    SELECT * FROM ${offers} WHERE ${data.liveRowsOf(offers)}
    QUALIFY row_number() OVER (PARTITION BY host, listing ORDER BY valid_from DESC) = 1
      AND (retires_on < ${NEVER} OR (deprecated AND valid_to IS NULL))
    ORDER BY host, listing`);
  const notices = await data.rows(deprecationNotices, sql`valid_to IS NULL`);
  return new Retirements(await withPresentIds(data, marked), notices, await data.load(priceBook));
});

export function statusOf({ sunset_on, deprecated_on, isMarked }: Retirement, today: string): Deprecation['status'] {
  if (sunset_on && sunset_on <= today) return 'sunsetted';
  return isMarked || (deprecated_on && deprecated_on <= today) ? 'deprecated' : 'announced';
}

/** Whether the end is near, or has no date and so may be. */
export function isLeaving(retirement: Retirement | undefined, today: string): boolean {
  return retirement !== undefined && (retirement.sunset_on ?? today) <= addDays(today, LEAVING_DAYS);
}

export function likelyEndRemark({ host, sunset_on }: Retirement): string {
  return `${host}’s own shutdown date is ${sunset_on}, and none is known here`;
}

export function deprecationOf(retirement: Retirement, today: string): Deprecation {
  const { host, listing, model, name, announced_on, deprecated_on, sunset_on, replacements, url } = retirement;
  return {
    id: `${host}/${listing}`,
    provider: host,
    model: listing,
    modelId: model,
    modelDisplay: name ?? undefined,
    status: statusOf(retirement, today),
    firstSeenDate: announced_on ?? undefined,
    deprecationDate: deprecated_on ?? undefined,
    sunsetDate: sunset_on ?? undefined,
    replacement: replacements[0],
    sourceUrl: url,
  };
}

/** Without a source of shutdown dates, finding none says nothing. */
export function hasShutdownDates(data: Data): boolean {
  const catalogs = data.confirmationsOf(offers);
  return data.confirmedAt(deprecationNotices) !== null || DATING_CATALOGS.some((catalog) => catalog in catalogs);
}

export function missingNotices(data: Data): string[] {
  if (data.confirmedAt(deprecationNotices)) return [];
  const known = hasShutdownDates(data) ? 'only the price catalogs’ dates are known' : 'no shutdown date is known';
  return [`deprecation notices: ${known}`];
}
