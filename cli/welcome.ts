import { samplesOf } from '../publish/listing.ts';
import type { Contract } from '../schemas/contract.ts';
import { requestFor } from '../schemas/request-for.ts';
import { config, dataDirectory } from '../schemas/service/settings.ts';
import { flagOf } from '../schemas/setting.ts';
import { groupBy } from '../schemas/values/collections.ts';
import type { Service } from './start-service.ts';

/** These answer from the bundled prices, before any source has been fetched. */
const SHOWN_FIRST = ['/api/models/{id}', '/api/premium/cost/projection'];

/** How to call the command line the way that it was called now. */
export function commandName(): string {
  return process.env.npm_lifecycle_event && process.env.npm_package_name === 'almanac'
    ? 'npm run -s almanac --'
    : 'almanac';
}

function quoted(word: string): string {
  return /^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The operator's own if there is one. Only those have a revision. */
function firstToTry(contracts: readonly Contract[], kind: Contract['kind']): Contract | undefined {
  const gettable = contracts.filter((one) => one.kind === kind && one.method === 'GET');
  return (
    gettable.find(({ revision }) => revision) ??
    gettable.find(({ path }) => SHOWN_FIRST.includes(path)) ??
    gettable.find(({ domain }) => domain !== 'service')
  );
}

/** What a new operator needs to see once the port is open. */
export async function welcome({ url, gate }: Service): Promise<string> {
  const {
    settings,
    catalog: { listing },
    warehouse: { data },
    clock,
  } = gate;
  const flags = [dataDirectory, config]
    .filter((setting) => settings.isGiven(setting) && settings.get(setting) !== 'none')
    .map((setting) => ` --${flagOf(setting)} ${quoted(String(settings.get(setting)))}`);
  const sources = Object.entries(data.release.sources).filter(([id]) => listing.jobs.includes(id));
  const waiting = sources.filter(([, one]) => one.status === 'waiting');
  const causes = [...groupBy(waiting, ([, { message }]) => message)].map(
    ([message, sources]) => `  ${message}: ${sources.map(([id]) => id).join(', ')}`,
  );
  const startedAt = new Date(clock.now().getTime() - performance.now()).toISOString();
  const refusals = sources
    .filter(([, one]) => ['failed', 'quarantined'].includes(one.status) && (one.attempted_at ?? '') >= startedAt)
    .map(([id, { message }]) => `  ${id}: ${message}`);
  const samples = await samplesOf(listing, data, clock.now());
  const exampleOf = (contract: Contract): string => requestFor(contract, contract.example(samples)).url;
  const [free, paid] = [firstToTry(listing.contracts, 'free'), firstToTry(listing.contracts, 'paid')];
  return [
    `${gate.site.name} is serving ${url}`,
    '',
    `Try it:       curl ${quoted(url + (free ? exampleOf(free) : '/api/meta'))}`,
    ...(paid
      ? [
          `Get a token:  TOKEN=$(${commandName()} token --credits 100${flags.join('')})`,
          `Spend it:     curl -H "Authorization: Bearer $TOKEN" ${quoted(url + exampleOf(paid))}`,
        ]
      : []),
    ...(causes.length > 0 ? ['', 'Sources that are waiting:', ...causes] : []),
    ...(refusals.length > 0 ? ['', 'Not loaded, so any earlier rows stay in use:', ...refusals] : []),
  ].join('\n');
}
