// A model's offers as a caller meets them: one for each host, under an id that can be sent, with what it can do.
import { type Data, groupBy, memoryView, onceEach, sql } from '../../../frame.ts';
import { makerOf, providerId } from '../../common/providers.ts';
import { statusProviderOf } from '../../status/rules/status-pages.ts';
import { catalogEntries, type Offer } from '../datasets/prices.ts';
import { listingKey } from '../rules/model-identity.ts';
import { isChat, isOpenWeights, type Match, type Model, offerPerHost, type PricedOffer } from './price-book.ts';

/** LiteLLM's keys for a region's or a commitment's price, which are no id of the cloud's. */
function isPriceKey({ host, listing }: Offer): boolean {
  return host === 'bedrock' ? /[/@]/.test(listing) : host === 'azure' && listing.includes('/');
}

/** Bedrock refuses most models' bare ids on demand, and always takes the inference profile of one that has it. */
function sendable<Listed extends Offer>(own: readonly Listed[]): readonly Listed[] {
  const real = own.filter((offer) => !isPriceKey(offer));
  const profiles = (prefix: RegExp): Listed[] =>
    real.filter(({ host, listing }) => host === 'bedrock' && prefix.test(listing));
  return [profiles(/^global\./), profiles(/^us\./)].find(({ length }) => length > 0) ?? real;
}

/** Vertex shares Google's status page, but is another host. */
export function mainNameOf(host: string): string {
  return host === 'vertex' ? host : statusProviderOf(host);
}

/** A cloud that the catalogs know by two names counts once, by its main one, where its shutdown dates are. */
export function callableOffers({ listings }: Model, isWanted: (offer: PricedOffer) => boolean): PricedOffer[] {
  const priced = listings.filter(isChat);
  const byHost = groupBy(priced, ({ host }) => host);
  const distinct = [...byHost].filter(([host]) => host === mainNameOf(host) || !byHost.has(mainNameOf(host)));
  return offerPerHost(distinct.flatMap(([, own]) => sendable(own).filter(isWanted)));
}

/** What a model takes in is fixed by its weights. OpenRouter states it in full, and some hosts' entries claim more. */
const lackedInputsOf = onceEach(({ id, listings }: Model): string[] => {
  const stated = listings.filter(({ catalogs }) => catalogs.includes('openrouter'));
  const trusted = [...stated, ...listings.filter(({ host }) => host === makerOf(id))];
  const isLacked = (input: string): boolean => !trusted.some(({ capabilities }) => capabilities.includes(input));
  return stated.length > 0 ? ['vision', 'audio'].filter(isLacked) : [];
});

/** Catalogs leave some capabilities out. What OpenRouter relays to a closed model's maker, the maker has. */
export function capabilitiesOf({ model, offer }: Match): string[] {
  if (offer.host !== makerOf(model.id))
    return offer.capabilities.filter((name) => !lackedInputsOf(model).includes(name));
  if (isOpenWeights(model)) return offer.capabilities;
  const relayed = model.listings.find(({ host }) => host === 'openrouter')?.capabilities ?? [];
  return [...new Set([...offer.capabilities, ...relayed])];
}

/** The maker's word comes first, since a catalog takes a cloud's listing for a chat model by default. */
export function apisOf({ model, offer }: Match): string[] {
  const atMaker = model.listings.find(({ host, apis }) => host === makerOf(model.id) && apis);
  const isTranslated = offer.host !== atMaker?.host && statusProviderOf(offer.host) !== 'azure';
  return (
    (isTranslated ? undefined : atMaker?.apis) ?? offer.apis ?? (model.id.includes('codex') ? ['responses'] : ['chat'])
  );
}

const API_NAMES: Record<string, string> = { chat: 'chat completions', responses: 'the Responses API' };

/** The API that callers of `old` are likely to use, if `next` lacks it. */
export function lostApi(old: Match, next: Match): string | undefined {
  const [used = 'chat'] = apisOf(old);
  const offered = apisOf(next);
  return offered.includes(used) ? undefined : (API_NAMES[used] ?? used);
}

/** What a caller gives up by moving, as far as the catalogs list it. */
export function lossesOf(old: Match, next: Match): string[] {
  const kept = capabilitiesOf(next);
  const lost = capabilitiesOf(old).filter((name) => !kept.includes(name));
  const api = lostApi(old, next);
  const limits = (['context_window', 'max_output'] as const).flatMap((limit) => {
    const [from, to] = [old.offer[limit], next.offer[limit]];
    // Hosts round one limit to 128,000 or 131,072.
    const isLess = from !== null && to !== null && to < from * 0.95;
    return isLess ? `its ${limit === 'max_output' ? 'output limit' : 'context'} is ${to} tokens, not ${from}` : [];
  });
  return [
    ...(api ? [`it has no ${api}`] : []),
    ...limits,
    ...(lost.length > 0 ? [`it lists no ${lost.join(', ')}`] : []),
  ];
}

const capitalised = memoryView([catalogEntries], async (data) => {
  const rows = await data.all<{ provider: string; id: string }>(
    sql`SELECT provider, id FROM ${catalogEntries} WHERE id <> lower(id) ORDER BY catalog, provider, id`,
  );
  return new Map(
    rows.map(({ provider, id }) => {
      // LiteLLM's keys begin with the host.
      const [host, listing] = provider ? [provider, id] : [id.split('/')[0] as string, id.slice(id.indexOf('/') + 1)];
      return [listingKey({ host: providerId(host), listing: listing.toLowerCase() }), listing];
    }),
  );
});

/** Listings are stored in lower case, and some hosts take an id only with its capitals. */
export async function idsToSend(data: Data): Promise<(offer: Offer) => string> {
  const ids = await data.load(capitalised);
  return (offer) => ids.get(listingKey(offer)) ?? offer.listing;
}
