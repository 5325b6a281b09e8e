import { addTo } from '../../../schemas/index.ts';
import { isKnownProvider, makerOf, providerId } from '../../common/providers.ts';
import { canonicalModel, isCloudId, snapshotDate } from '../rules/model-identity.ts';
import { defaultOffer, hasTokenPrice, type Listed } from './default-offer.ts';
import { impliedHost, loggedHost, PRICED_SUFFIX, ROUTING_SUFFIX, unwrapName, zoneOf } from './logged-name.ts';

export interface Resolved<Offer> {
  offer: Offer;
  /** The name is of a listing that no catalog has, and this is the nearest one of the same model. */
  standsIn: boolean;
}

/** A dated name means that snapshot alone, unless the listings show no other. */
export function ofSnapshot<Offer extends Listed>(listings: readonly Offer[], name: string): readonly Offer[] {
  const date = snapshotDate(name);
  if (!date || listings.every(({ listing }) => (snapshotDate(listing) ?? date) === date)) return listings;
  return listings.filter(({ listing }) => snapshotDate(listing) === date);
}

function pick<Offer extends Listed>(among: readonly Offer[] = [], standsIn = false): Resolved<Offer> | undefined {
  return among.length > 0 ? { offer: defaultOffer(among), standsIn } : undefined;
}

function splitHost(name: string): [host: string | undefined, id: string] {
  const slash = name.indexOf('/');
  return slash < 0 ? [undefined, name] : [providerId(name.slice(0, slash)), name.slice(slash + 1)];
}

/** The one way from a caller's name for a model to an offer. */
export class Resolver<Offer extends Listed> {
  readonly byModel = new Map<string, Offer[]>();
  /** Only the listings whose own name is not their model's. */
  readonly bySpelling = new Map<string, Offer[]>();
  readonly #byListing = new Map<string, Offer[]>();
  readonly #byAlias = new Map<string, Offer>();
  readonly #hosts = new Set<string>();
  readonly #defaults = new Map<string, Resolved<Offer> | undefined>();

  constructor(offers: readonly Offer[] = []) {
    for (const offer of offers) this.add(offer);
  }

  /** Only before the first `find`. */
  add(offer: Offer): void {
    addTo(this.byModel, offer.model, offer);
    addTo(this.#byListing, offer.listing, offer);
    if (offer.spelling) addTo(this.bySpelling, offer.spelling, offer);
    this.#hosts.add(offer.host);
    for (const alias of offer.aliases ?? []) this.#byAlias.set(alias, offer);
  }

  /**
   * An operator's alias, a model's id, `host/id`, a host's exact id, then any spelling of one. Never a prefix.
   * With `provider`, only that host answers.
   */
  find(given: string, provider?: string): Resolved<Offer> | undefined {
    const name = given.trim().toLowerCase();
    const plain = provider ? undefined : this.#plain(name);
    if (plain) return plain;
    const isHost = (prefix: string): boolean => this.#hosts.has(prefix) || isKnownProvider(providerId(prefix));
    const [prefix, rest] = splitHost(name);
    const unwrapped = this.#byListing.has(name) || this.#exact(rest, prefix) ? name : unwrapName(name, isHost);
    if (!provider) return this.#plain(unwrapped) ?? this.#withSuffix(unwrapped);
    const host = loggedHost(provider);
    const [named, id] = splitHost(unwrapped);
    const found = this.#exact(name, host) ?? this.#withSuffix(`${host}/${named === host ? id : unwrapped}`);
    return found?.offer.host === host ? found : undefined;
  }

  #plain(name: string): Resolved<Offer> | undefined {
    const aliased = this.#byAlias.get(name);
    if (aliased) return { offer: aliased, standsIn: false };
    if (!this.byModel.has(name)) return undefined;
    if (!this.#defaults.has(name)) this.#defaults.set(name, pick(this.byModel.get(name)));
    return this.#defaults.get(name);
  }

  #exact(id: string, host: string | undefined): Resolved<Offer> | undefined {
    return pick(this.#byListing.get(id)?.filter((offer) => offer.host === host));
  }

  #withSuffix(name: string): Resolved<Offer> | undefined {
    if (!ROUTING_SUFFIX.test(name) && !PRICED_SUFFIX.test(name)) return this.#spelled(name);
    const [host, id] = splitHost(name);
    const exact = this.#exact(id, host) ?? pick(this.#byListing.get(name));
    if (exact) return exact;
    const routed = host === 'openrouter' ? id : name;
    // The paid listing never answers for a free one, nor the standard one for a batch.
    if (PRICED_SUFFIX.test(name)) return pick(this.#ofSpelling(routed).filter((one) => one.host === 'openrouter'));
    const base = this.#atHost('openrouter', routed.replace(ROUTING_SUFFIX, ''));
    return base && { ...base, standsIn: true };
  }

  #ofSpelling(id: string): readonly Offer[] {
    const name = canonicalModel(id);
    const spelled = this.bySpelling.get(name) ?? [];
    // xAI dates its own ids in the middle, and also takes them undated.
    const dated = this.byModel
      .get(spelled[0]?.model ?? '')
      ?.filter(
        ({ host, spelling }) => host === 'xai' && spelling !== name && spelling?.replace(/-\d{4}-/, '-') === name,
      );
    return ofSnapshot([...spelled, ...(dated ?? [])], id);
  }

  #atHost(host: string, id: string): Resolved<Offer> | undefined {
    const aliased = this.#byAlias.get(id);
    const exact = aliased?.host === host ? { offer: aliased, standsIn: false } : this.#exact(id, host);
    if (exact) return exact;
    const tail = id.slice(id.lastIndexOf('/') + 1);
    const spelled = this.#ofSpelling(id);
    const listingsOf = (model: string): readonly Offer[] => ofSnapshot(this.byModel.get(model) ?? [], id);
    const choices = [listingsOf(canonicalModel(id)), spelled, listingsOf(spelled[0]?.model ?? '')];
    for (const [rank, choice] of choices.entries()) {
      const own = choice.filter((offer) => offer.host === host);
      const nearest = [
        own.filter(({ listing }) => zoneOf(id) && zoneOf(listing) === zoneOf(id)),
        own.filter(({ listing }) => listing === tail && tail !== id),
        own,
      ].find(({ length }) => length > 0);
      if (!nearest) continue;
      const offer = defaultOffer(nearest);
      const isOtherDate = snapshotDate(id) !== undefined && snapshotDate(id) !== snapshotDate(offer.listing);
      return { offer, standsIn: isCloudId(id) || isOtherDate || rank === choices.length - 1 };
    }
    return undefined;
  }

  #spelled(name: string): Resolved<Offer> | undefined {
    const [host, id] = splitHost(name);
    const atHost = host === undefined ? undefined : this.#atHost(host, id);
    if (atHost && hasTokenPrice(atHost.offer) && !atHost.standsIn) return atHost;

    const spelling = canonicalModel(name);
    const isModel = this.byModel.has(spelling);
    const listings = isModel ? ofSnapshot(this.byModel.get(spelling) ?? [], name) : this.#ofSpelling(name);
    // Another spelling of the plain name, which a reseller happens to use, still means the maker's offer.
    const isRespelling = listings.length > 0 && spelling === name.replaceAll(/(?<=\d)-(?=\d)/g, '.');
    // A reseller's `azure/x` is not Azure's.
    const isOwnModel = atHost && hasTokenPrice(atHost.offer) && isModel;
    const exact = isRespelling || isOwnModel ? undefined : pick(this.#byListing.get(name));
    if (exact) return exact;
    if (atHost && hasTokenPrice(atHost.offer)) return atHost;
    const implied = host === undefined ? impliedHost(name) : undefined;
    if (implied) return this.#atHost(implied, name);
    const found = pick(listings);
    // A host that was named and does not sell it is not answered for by another.
    if (!found || (host !== undefined && host !== (makerOf(found.offer.model) ?? found.offer.host))) return atHost;
    const date = snapshotDate(name);
    const isOtherDate = date !== undefined && date !== snapshotDate(found.offer.listing);
    // With `atHost`, the listing that was named has no price.
    const isOther = host !== undefined && (host !== found.offer.host || (atHost ?? found).offer !== found.offer);
    return { ...found, standsIn: isOtherDate || isOther };
  }
}
