import { addDays, type Data } from '../../../frame.ts';
import { mayBeLeftOver } from '../queries/callable-models.ts';
import { type Retirement, type Retirements, retirements, statusOf } from '../queries/deprecations.ts';
import { callableOffers, idsToSend, lossesOf, lostApi } from '../queries/host-offers.ts';
import { indexBook } from '../queries/intelligence.ts';
import { type Match, type Model, priceBook, releaseOf } from '../queries/price-book.ts';
import { scoredAs } from '../queries/scores.ts';
import { lineOf } from '../rules/capability.ts';
import { canonicalModel } from '../rules/model-identity.ts';
import { blendedPrice } from '../rules/token-cost.ts';

export interface Successor {
  id: string;
  /** Absent when the announced replacement is in no catalog. */
  match: Match | undefined;
  method: 'announced' | 'heuristic';
  /** The host's own word for an announced one, unless the host is ending that too. */
  named?: string;
  /** An announced one that was passed over, because no catalog lists it. */
  unlisted?: string;
}

const PRERELEASE = /-(beta|preview|exp)\b.*/;
/** The words by which makers mark a model's size or its special purpose. */
const CLASS_WORDS = new Set(
  `nano micro mini lite flash fast small medium large plus max pro premier haiku sonnet opus fable
  codex code coder codestral devstral magistral ministral pixtral voxtral gemma oss guard safeguard
  image audio realtime live tts search research computer robotics vl omni ocr math mt agent`.split(/\s+/),
);
/** An open model of more than this many times the size, or less, needs other machines and another budget. */
const MAX_SIZE_FACTOR = 3;

/** Azure dates every model's end at its launch. One that leaves this long is worth moving to. */
const MIN_DAYS_LEFT = 180;

function isSameClass(old: string, next: string): boolean {
  const classOf = (id: string): string =>
    [...CLASS_WORDS.values()].filter((word) => id.split('-').includes(word)).join();
  const sizeOf = (id: string): number => Number(/-([\d.]+)b\b/.exec(id)?.[1]);
  const isOtherSize = Math.abs(Math.log(sizeOf(next) / sizeOf(old))) > Math.log(MAX_SIZE_FACTOR);
  return classOf(old) === classOf(next) && !isOtherSize;
}

function movesOf(old: Match, next: Match): string[] {
  const { host } = next.offer;
  return [...(host === old.offer.host ? [] : [`it is at ${host}, not ${old.offer.host}`]), ...lossesOf(old, next)];
}

type Lasts = (match: Match) => boolean;

/** A model where it is staying: at `host` if it can be, or else at its default host. */
function staying(model: Model, host: string, lasts: Lasts): Match | undefined {
  const offers = callableOffers(model, (offer) => lasts({ model, offer }));
  const offer = offers.find((one) => one.host === host) ?? offers.find((one) => one.host === model.offer.host);
  return offer && { model, offer };
}

/** Of the maker's newer models of the same class and API, that are not known to be weaker: the least loss, then the nearest price. */
async function suggest(data: Data, old: Match, since: string, lasts: Lasts): Promise<Match | undefined> {
  const index = await data.load(indexBook);
  const { id, provider } = old.model;
  const indexOf = (model: Model): number | undefined => scoredAs(index, model)?.index;
  const able = [...(await data.load(priceBook)).models.values()]
    .filter((model) => model.provider === provider && isSameClass(id, model.id) && (releaseOf(model) ?? '') > since)
    .filter((model) => model.id.replace(PRERELEASE, '') !== id && !/-(latest|chat)$/.test(model.id))
    .filter(
      (model) => !mayBeLeftOver({ model, offer: model.offer }) && (indexOf(model) ?? 100) >= (indexOf(old.model) ?? 0),
    )
    .flatMap((model) => staying(model, old.offer.host, lasts) ?? [])
    .filter((next) => !lostApi(old, next));
  const price = blendedPrice(old.offer);
  const ranksOf = (next: Match): number[] => [
    Number(next.offer.host !== old.offer.host),
    Number(PRERELEASE.test(next.model.id)),
    movesOf(old, next).length,
    Number(indexOf(next.model) === undefined),
    price ? Math.abs(Math.log((blendedPrice(next.offer) ?? price) / price)) : 0,
    -Date.parse(releaseOf(next.model) as string),
  ];
  const ranked = able.map((next) => ({ next, ranks: ranksOf(next) }));
  ranked.sort((a, b) => a.ranks.map((rank, at) => rank - (b.ranks[at] as number)).find(Boolean) ?? 0);
  return ranked[0]?.next;
}

/** Where the host sends the users of the other versions of a model that no catalog lists. */
async function heirOfLine(data: Data, unlisted: string, old: Match, going: Retirements): Promise<Match | undefined> {
  const book = await data.load(priceBook);
  const { host } = old.offer;
  return going.all
    .filter((one) => one.host === host && lineOf(one) === lineOf({ model: unlisted }))
    .flatMap((one) => book.find(`${host}/${going.chainOf(one).at(-1)}`) ?? [])
    .find((next) => !going.ending(next) && !lostApi(old, next));
}

/** The end of an announced chain of replacements that can be called in the same way, or failing that our own pick. */
export async function successorOf(
  data: Data,
  host: string,
  retirement: Retirement | undefined,
  given: Match | undefined,
  today: string,
): Promise<Successor | undefined> {
  const book = await data.load(priceBook);
  const going = await data.load(retirements);
  const old = given && { ...given, offer: { ...given.offer, host } };
  const [soon, sunset] = [addDays(today, MIN_DAYS_LEFT), retirement?.sunset_on ?? today];
  const lasts: Lasts = (match) => {
    const end = going.ending(match);
    return !end || (statusOf(end, today) === 'announced' && [soon, sunset].every((day) => (end.sunset_on ?? '') > day));
  };
  const announced = (retirement?.replacements ?? []).flatMap((first): Successor[] => {
    const named = going.chainOf({ ...(retirement as Retirement), replacements: [first] }).at(-1);
    if (!named) return [];
    const found = book.find(`${host}/${named}`) ?? book.find(named);
    if (!found) return [{ id: canonicalModel(named), match: undefined, method: 'announced' }];
    const isAsNamed = !going.ending(found) && found.offer.host !== 'bedrock';
    const match = isAsNamed ? found : staying(found.model, host, lasts);
    return match
      ? [{ id: match.model.id, match, method: 'announced', named: going.ending(found) ? undefined : named }]
      : [];
  });
  const callable = announced.find(({ match }) => match && !(old && lostApi(old, match)));
  if (callable) return callable;
  if (old?.offer.kind !== 'chat') return announced[0];
  // With no release date, a model whose end is far off may be the maker's newest.
  const since = old.offer.released ?? releaseOf(old.model) ?? (sunset > soon ? today : '');
  const unlisted = announced.find(({ match }) => !match)?.id;
  const match =
    (await suggest(data, old, since, lasts)) ?? (unlisted && (await heirOfLine(data, unlisted, old, going)));
  return match ? { id: match.model.id, match, method: 'heuristic', unlisted } : announced[0];
}

export async function dropInNote(data: Data, old: Match | undefined, successor?: Successor): Promise<string | null> {
  const next = successor?.match;
  if (!old || !next) return null;
  if (successor.named && next.offer.host !== old.offer.host) {
    const { host } = old.offer;
    return `${host} names ${successor.named}, which no catalog lists there yet. The figures are ${next.offer.host}’s: check them at ${host}.`;
  }
  const id = (await idsToSend(data))(next.offer);
  const losses = movesOf(old, next);
  if (losses.length > 0) return `Not a drop-in: ${losses.join('; ')}. Its id is ${id}.`;
  return `Same host and API, with no listed loss of context or capability: change the id to ${id} and test your prompts.`;
}
