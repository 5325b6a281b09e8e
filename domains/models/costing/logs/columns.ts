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
      !/cost|price|max|uncached|cachemiss|texttokens|rate|per/.test(plain(name)),
  );
}

const USUAL_INPUTS = ['input_tokens', 'prompt_tokens', 'inputTokens'];
const USUAL_TIMES = ['created_at', 'date', 'time', 'ts', 'day'];
/** Beside a usual count of input, these are as likely a prompt, a flag or a customer's plan. */
const VAGUE = ['input', 'output', 'cached', 'tier', 'calls'];
const MAX_LAYOUTS = 100;

interface Layout {
  columns: Map<string, number[]>;
  renames: [field: string, key: string][];
  unread: string[];
}

function layoutOf(keys: readonly string[]): Layout {
  const hasAny = (names: string[]): boolean => names.some((name) => keys.includes(name));
  const named = hasAny(USUAL_INPUTS) ? keys.filter((key) => !VAGUE.includes(plain(key))) : keys;
  const columns = columnsIn(keys.some((key) => /token/i.test(key)) ? named : []);
  const isReadAsGiven = (field: string): boolean =>
    keys.includes(field) ||
    (field === 'timestamp' && hasAny(USUAL_TIMES)) ||
    (field === 'output_tokens' && keys.includes('prompt_tokens') && keys.includes('completion_tokens'));
  const renames = [...columns].flatMap(([field, [place = 0]]): Layout['renames'] =>
    isReadAsGiven(field) ? [] : [[field, named[place] as string]],
  );
  const matters = (key: string): boolean => !columns.has('output_tokens') || /cache|audio|image|video/i.test(key);
  return { columns, renames, unread: unreadColumns(keys).filter((key) => /token/i.test(key) && matters(key)) };
}

/** Whether the row's own counts would be read without its other keys. Details in camel case mark a vendor's object. */
export function hasUsualInput(row: Row): boolean {
  if (row.usage) return false;
  if ((row.input_tokens ?? row.prompt_tokens) !== undefined) return true;
  const details = row.inputTokenDetails ?? row.cacheDetails ?? row.cacheReadInputTokenCount;
  return row.inputTokens !== undefined && details === undefined;
}

/** Reads the keys of flat JSON rows as a table's columns. A log has few sets of keys, and each is worked out once. */
export class FlatRows {
  readonly #layouts = new Map<string, Layout>();
  #lastRow: Row | undefined;
  #lastLayout = layoutOf([]);

  /** The row with its fields under their usual names too, or undefined if it counts no input. */
  respelled(row: Row): Row | undefined {
    // The readers fill one object again for rows with the same keys.
    if (row !== this.#lastRow) this.#lastLayout = this.#layoutOf(Object.keys(row));
    this.#lastRow = row;
    const { columns, renames, unread } = this.#lastLayout;
    if (!columns.has('input_tokens') && !columns.has('prompt_tokens')) {
      if (columns.has('output_tokens') || columns.has('total_tokens'))
        throw new BadRow('it has no count of input tokens');
      return undefined;
    }
    for (const key of unread) if (Number(row[key]) > 0) throw new BadRow(`the column ${key} is not understood`);
    if (renames.length === 0) return row;
    const copy = Object.assign({}, row);
    for (const [field, key] of renames) copy[field] = row[key];
    return copy;
  }

  #layoutOf(keys: string[]): Layout {
    const name = keys.join();
    if (this.#layouts.size >= MAX_LAYOUTS) this.#layouts.clear();
    const layout = this.#layouts.get(name) ?? layoutOf(keys);
    this.#layouts.set(name, layout);
    return layout;
  }
}
