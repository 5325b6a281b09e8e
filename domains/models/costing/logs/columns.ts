// The names that exports and people give to the fields of a flat row.
import { BadRow, type Row } from './call.ts';

/** Each field with its other names, best first. Only letters and digits count. */
const NAMES: Record<string, string[]> = {
  model: ['modelid', 'modelname', 'modelversion'],
  provider: ['providername', 'customllmprovider'],
  timestamp: ['datetime', 'createdat', 'created', 'starttime', 'date', 'day', 'usagedate', 'time', 'ts'],
  input_tokens: ['tokensin', 'tokensinput', 'input'],
  prompt_tokens: ['tokensprompt'],
  output_tokens: ['completiontokens', 'tokensout', 'tokensoutput', 'tokenscompletion', 'output'],
  cached_tokens: ['cachedinputtokens', 'inputcachedtokens', 'tokenscached', 'promptcachehittokens', 'cached'],
  cache_read_tokens: ['cacheread'],
  cache_write_tokens: ['cachecreationtokens', 'cachewrite'],
  cache_write_1h_tokens: ['cachewrite1h'],
  cache_read_input_tokens: [],
  cache_creation_input_tokens: ['cachewriteinputtokens'],
  reasoning_tokens: ['reasoningoutputtokens', 'tokensreasoning', 'thinkingtokens'],
  total_tokens: [],
  requests: ['nummodelrequests', 'calls'],
  service_tier: ['tier'],
  batch: [],
  speed: [],
  inference_geo: [],
};

const plain = (name: string): string => name.toLowerCase().replace(/\((utc|count)\)|[^a-z\d]/g, '');

/** By field, the places of the columns that have its best name. */
export function columnsIn(headers: readonly string[]): Map<string, number[]> {
  const given = headers.map(plain);
  const found = Object.entries(NAMES).flatMap(([field, others]): [string, number[]][] => {
    const best = [plain(field), ...others].find((name) => given.includes(name));
    return best ? [[field, given.flatMap((name, place) => (name === best ? place : []))]] : [];
  });
  return new Map(found);
}

/** Columns that count tokens or change their price in a way that a flat row cannot give, so ignoring them would misprice. */
export function unreadColumns(headers: readonly string[]): string[] {
  const known = new Set(Object.entries(NAMES).flatMap(([field, others]) => [plain(field), ...others]));
  const isCount = (name: string): boolean =>
    /token|cache/.test(name) && /cache|audio|image|video|output|completion/.test(name);
  return headers.filter(
    (name) =>
      isCount(plain(name)) &&
      !known.has(plain(name)) &&
      !/cost|price|max|uncached|texttokens|rate|per/.test(plain(name)),
  );
}

/** A flat JSON row with its fields under their usual names, or undefined if it counts no input. */
export function respelled(row: Row): Row | undefined {
  const keys = Object.keys(row);
  if (!keys.some((key) => /token/i.test(key))) return undefined;
  const columns = columnsIn(keys);
  if (!columns.has('input_tokens') && !columns.has('prompt_tokens')) {
    if (columns.has('output_tokens') || columns.has('total_tokens'))
      throw new BadRow('it has no count of input tokens');
    return undefined;
  }
  return Object.fromEntries([...columns].map(([field, [place = 0]]) => [field, row[keys[place] as string]]));
}
