import type { Data, Handler, ResponseOf } from '../../../frame.ts';
import { dayOf, daysBetween, type NoCharge, noData, percentChange, round } from '../../../frame.ts';
import type { migrationVerdict as contract } from '../contracts/deprecation.ts';
import { isOnlyInLiteLlm } from '../queries/callable-models.ts';
import {
  deprecationOf,
  hasShutdownDates,
  missingNotices,
  type Retirement,
  retirements,
} from '../queries/deprecations.ts';
import { indexBook } from '../queries/intelligence.ts';
import { describeDrop, fateOf, URGENT_DAYS } from '../queries/model-fate.ts';
import { type Match, priceBook } from '../queries/price-book.ts';
import { scoredAs, scoreKey } from '../queries/scores.ts';
import { blendedPrice } from '../rules/token-cost.ts';
import { dropInNote, type Successor, successorOf } from './successor.ts';

type Answer = ResponseOf<typeof contract>;
type Side = Omit<Answer['model'], 'host' | 'listing'>;

async function sideOf(data: Data, id: string, match: Match | undefined): Promise<Side> {
  const index = await data.load(indexBook);
  return {
    id,
    name: match?.model.name ?? id,
    cost_blended_per_1m: match ? blendedPrice(match.offer) : null,
    capability_index: (match ? scoredAs(index, match.model) : index.get(scoreKey(id)))?.index ?? null,
  };
}

function deltasOf(old: Side, next: Side | undefined): Answer['deltas'] {
  const gap = (field: 'cost_blended_per_1m' | 'capability_index'): number | null => {
    const [from, to] = [old[field], next?.[field] ?? null];
    return from === null || to === null ? null : round(to - from, 6);
  };
  return {
    cost_blended_per_1m: gap('cost_blended_per_1m'),
    cost_pct: percentChange(old.cost_blended_per_1m, next?.cost_blended_per_1m ?? null),
    capability_index: gap('capability_index'),
  };
}

function shutdownOf({ host, listing, sunset_on }: Retirement, today: string): string {
  if (!sunset_on) return `${host} has deprecated ${listing}, with no shutdown date.`;
  return `${host} ${sunset_on <= today ? 'shut' : 'shuts'} down ${listing} on ${sunset_on}.`;
}

/** A successor that costs this much more is a decision, and the recommendation says so. */
const DEARER_PCT = 25;

function adviceOn(next: Successor | undefined, { cost_pct }: Answer['deltas']): string {
  if (!next) return 'No successor of the same class and API is known.';
  const source = next.method === 'announced' ? 'its announced replacement' : 'our pick from the same maker';
  const dearer = cost_pct !== null && cost_pct > DEARER_PCT ? `, which costs ${Math.round(cost_pct)}% more` : '';
  if (next.unlisted)
    return `No catalog lists ${next.unlisted}, its announced replacement. Move to ${next.id}, ${source}${dearer}.`;
  return `Move to ${next.id}, ${source}${next.match ? dearer : ', which no catalog lists: check that it can be called'}.`;
}

/** Having found no shutdown is only an answer if one would have been seen. */
function doubtOn(data: Data, { model, offer }: Match, isResoldOnly: boolean): NoCharge | undefined {
  if (isResoldOnly) {
    const hint = `${model.provider} lists no ${model.id}, so its fate is unknown. For one host, ask for ${offer.host}/${offer.listing}.`;
    return noData(hint, {}, 'out_of_coverage');
  }
  if (hasShutdownDates(data)) return undefined;
  return noData('No shutdown dates are held yet. They come from deprecations, litellm and openrouter.');
}

/** Why finding no shutdown says less than it seems to. */
function blindSpotsOf({ offer }: Match): string[] {
  return [
    ...(offer.listing.endsWith('-latest') ? ['snapshot: this name can move to another model without notice'] : []),
    ...(isOnlyInLiteLlm(offer) ? ['listing: only LiteLLM has it, and LiteLLM keeps some models after they end'] : []),
  ];
}

export const migrationVerdict: Handler<typeof contract> = async ({ model: name, deadline }, { data, now }) => {
  const today = dayOf(now);
  const fate = await fateOf(data, name);
  if (!fate) {
    const did_you_mean = (await data.load(priceBook)).suggest(name);
    return noData(`${name} is in no catalog or notice.`, { did_you_mean });
  }
  const { retirement, dropped } = fate;
  const match = dropped ?? fate.match;
  const ending = dropped ? describeDrop(dropped, fate.match) : retirement && shutdownOf(retirement, today);
  const doubt = !ending && match && doubtOn(data, match, fate.isResoldOnly);
  if (doubt) return doubt;

  const subject = retirement ?? (match as Match).offer;
  const { host, listing } = subject;
  const id = match?.model.id ?? subject.model;
  const sunset = retirement?.sunset_on ?? null;
  const days = sunset ? daysBetween(today, sunset) : null;
  const next = ending ? await successorOf(data, host, retirement, match, today) : undefined;
  const old = await sideOf(data, id, match);
  const successor = next && { ...(await sideOf(data, next.id, next.match)), method: next.method };
  const deltas = deltasOf(old, successor);
  // One catalog's dropping a listing that another keeps is a warning, and no shutdown.
  const isGone = dropped && fate.match?.offer.host !== dropped.offer.host;
  const whenGoing = isGone || (days !== null && days <= URGENT_DAYS) ? 'MIGRATE_NOW' : 'MIGRATE_SOON';
  const elsewhere = (await data.load(retirements)).ofModel(id).filter((other) => other.host !== host);
  // A notice on the name itself is no stand-in's.
  const standsIn = match?.standsIn && listing === match.offer.listing;
  return {
    verdict_kind: 'model_migration',
    verdict: ending ? whenGoing : 'NO_ACTION',
    model: { ...old, host, listing },
    deprecation: retirement ? deprecationOf(retirement, today) : null,
    days_until_sunset: days,
    successor: successor ?? null,
    deltas,
    deadline: {
      date: deadline ?? null,
      days_from_now: deadline ? daysBetween(today, deadline) : null,
      sunset_before_deadline: deadline && sunset ? sunset <= deadline : null,
    },
    drop_in_note: await dropInNote(data, match && { ...match, offer: { ...match.offer, host } }, next),
    other_hosts: elsewhere.map((other) => ({ host: other.host, listing: other.listing, sunset_date: other.sunset_on })),
    recommendation: ending ? `${ending} ${adviceOn(next, deltas)}` : `No shutdown of ${listing} at ${host} is known.`,
    missing_inputs: [
      ...missingNotices(data),
      ...(standsIn ? [`listing: no catalog lists ${name}; ${host}/${listing} stands in`] : []),
      ...(!ending && match ? blindSpotsOf(match) : []),
    ],
  };
};
