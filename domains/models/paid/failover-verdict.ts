import type { Handler, ResponseOf } from '../../../frame.ts';
import { addDays, NoCharge, nearMatches, noData } from '../../../frame.ts';
import { isKnownProvider } from '../../common/providers.ts';
import { serviceStatus } from '../../status/datasets.ts';
import { isImpaired } from '../../status/rules/service-state.ts';
import { statusProviderOf } from '../../status/rules/status-pages.ts';
import type { failoverVerdict as contract } from '../contracts/route.ts';
import { NEVER } from '../datasets/prices.ts';
import { capabilitiesOf, lossesOf, lostApi } from '../queries/host-offers.ts';
import { type Match, priceBook } from '../queries/price-book.ts';
import { WARNING_DAYS } from '../queries/shutdowns.ts';
import { blendedPrice } from '../rules/token-cost.ts';
import { chooseRoute, hostsOf, scoredFor } from './choose-route.ts';
import { constraintsIn, filterOf, placed } from './route-filters.ts';
import { type Candidate, type Signals, signalsOf } from './route-signals.ts';

type From = ResponseOf<typeof contract>['from'];

/** Traffic that was sized for one price should not fail over to a model of another class. */
const MAX_PRICE_FACTOR = 2;

/** Ever wider tests of what can stand in for a model. Without its API, a call fails; at another price it only costs more. */
function standInTests(old: Match | undefined): ((next: Candidate) => boolean)[] {
  if (!old) return [];
  const limit = (blendedPrice(old.offer) ?? Number.POSITIVE_INFINITY) * MAX_PRICE_FACTOR;
  const needed = capabilitiesOf(old).filter((name) => name === 'tool-use' || name === 'vision');
  const isAlike = ({ pricing, capabilities }: Candidate): boolean =>
    pricing.blended <= limit && needed.every((name) => capabilities.includes(name));
  const hasApi = (next: Candidate): boolean => !lostApi(old, next);
  return [(next) => isAlike(next) && hasApi(next), hasApi, isAlike];
}

function confirm(provider: string, { services, open }: Signals): From {
  const status = services.get(provider)?.apiStatus ?? 'unknown';
  const incident = open.find((one) => one.provider === provider && one.affects_api !== false) ?? null;
  return {
    provider,
    status,
    in_incident: status === 'unknown' ? null : isImpaired(status) || incident !== null,
    incident,
  };
}

function situationOf({ provider, status, in_incident, incident }: From, { services }: Signals): string {
  if (in_incident === null) return `The status of ${provider} is unknown.`;
  if (incident) return `${provider} reports "${incident.title}", and its API is ${status}.`;
  if (in_incident) return `The API of ${provider} is ${status}.`;
  return `${provider} reports no incident on its API. ${services.get(provider)?.note ?? ''}`.trimEnd();
}

export const failoverVerdict: Handler<typeof contract> = async (params, { data, now }) => {
  const { task = 'general', model } = params;
  const signals = await signalsOf(data, now);
  const provider = statusProviderOf(params.from);
  if (!signals.services.has(provider) && !isKnownProvider(provider)) {
    const did_you_mean = nearMatches(provider, signals.services.keys());
    return noData(`${params.from} is not a known provider.`, { did_you_mean }, 'out_of_coverage');
  }
  const excluded = [...new Set([provider, ...signals.failing])];
  const passes = filterOf(params, signals) ?? (() => true);
  const isElsewhere = (candidate: Candidate): boolean =>
    !candidate.dependsOn.some((one) => excluded.includes(one)) && passes(candidate);
  const demands = { task, requireOperational: true, excludeDeprecated: true };
  const hosts = model ? await hostsOf(model, data, signals) : [];
  if (hosts instanceof NoCharge) return hosts;
  const elsewhere = hosts.filter(isElsewhere);
  // An outage ends before a shutdown that is over a week off, so the same model at such a host is still the best stand-in.
  const outlasts = ({ deprecation }: Candidate): boolean =>
    (deprecation.sunset_date ?? NEVER) > addDays(signals.today, WARNING_DAYS);
  const sameModel =
    chooseRoute(hosts, elsewhere, { ...demands, isOneModel: true }, signals) ??
    chooseRoute(hosts, elsewhere.filter(outlasts), { ...demands, isOneModel: true, excludeDeprecated: false }, signals);
  const scored = scoredFor(signals, task);
  // The failing provider's own models are not sought at other hosts, where the same fault may lie.
  const others = sameModel ? [] : placed(scored, passes, signals).filter(isElsewhere);
  const own = model ? (await data.load(priceBook)).find(model) : undefined;
  let choice = sameModel;
  for (const fits of standInTests(own)) choice ??= chooseRoute(scored, others.filter(fits), demands, signals);
  choice ??= chooseRoute(scored, others, demands, signals);
  if (!choice)
    return noData(`No scored, priced model${constraintsIn(params)} is available outside ${excluded.join(', ')}.`);

  const from = confirm(provider, signals);
  const { id, host, listing } = choice.best.model;
  const swap = model && !sameModel ? ` No other host has ${model} available.` : '';
  const chosen = (sameModel ? elsewhere : others).find(({ shown }) => shown.id === id && shown.host === host);
  const losses = own && chosen ? lossesOf(own, chosen) : [];
  const but = losses.length > 0 ? ` But ${losses.join('; ')}.` : '';
  return {
    verdict_kind: 'failover',
    from,
    query: { task, model: model ?? null },
    capturedAt: data.confirmedAt(serviceStatus) as string,
    excluded_providers: excluded,
    failover_to: choice.best,
    alternatives: choice.others,
    recommendation: `${situationOf(from, signals)}${swap} The best alternative is ${id} at ${host}${listing === id ? '' : `, as ${listing}`}.${but}`,
    unscored_models: sameModel ? [] : signals.unscored[task],
    missing_inputs: choice.missing,
  };
};
