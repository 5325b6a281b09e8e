import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { RateHistory } from '../../../../domains/models/costing/index.ts';
import { TASKS } from '../../../../domains/models/datasets/scores.ts';
import { idsOf, priceBook } from '../../../../domains/models/queries/price-book.ts';
import { canonicalModel, listingKey } from '../../../../domains/models/rules/model-identity.ts';
import { cardOf } from '../../../../domains/models/rules/rate-cards.ts';
import { readLiteLlmEntry } from '../../../../domains/models/sources/litellm.ts';
import { readModelsDevEntry } from '../../../../domains/models/sources/models-dev.ts';
import { startAlmanac } from '../../../support/almanac.ts';
import { hasRecordings, RECORDINGS } from '../../../support/recordings.ts';

const recorded = (file) => JSON.parse(gunzipSync(readFileSync(join(RECORDINGS, 'models', file))));
const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return [`${path}:array`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  const inner = typeOf(value) === 'object' ? Object.entries(value) : [];
  // LiteLLM puts a threshold in a field's name.
  return [
    `${path.replace(/_above_\d+k_/, '_above_Nk_')}:${typeOf(value)}`,
    ...inner.flatMap(([name, item]) => fieldsOf(item, `${path}.${name}`)),
  ];
}

/** Against a schema drawn from the originals: the fields and types that none has, and those that all have and one of ours lacks. */
function misfits(ours, originals) {
  const known = new Set(originals.flatMap((entry) => fieldsOf(entry)));
  const required = Object.keys(originals[0]).filter((name) => originals.every((entry) => name in entry));
  const faults = ours.flatMap((entry) => [
    ...fieldsOf(entry).filter((field) => !known.has(field)),
    ...required.filter((name) => !(name in entry)),
  ]);
  return [...new Set(faults)];
}

describe.runIf(hasRecordings)('recorded benchmarks and catalogs', () => {
  let almanac;
  let book;
  beforeAll(async () => {
    almanac = await startAlmanac({ replay: { directory: RECORDINGS, only: ['models'] }, now: '2026-08-05T12:00:00Z' });
    book = await almanac.gate.warehouse.data.load(priceBook);
  });
  afterAll(() => almanac.close());

  test('nine in ten scores of models that the catalogs price are joined to them', async () => {
    // Far looser than the real join, so that its misses show.
    const stem = (id) =>
      id.replace(/-(instruct|chat|it|hf|as-tested|exp|quality|v0\.\d|\d{3,4})(?=-|$)/g, '').replace(/\W/g, '');
    const priced = new Set([...book.models.values()].flatMap((model) => (model.offer.input ? idsOf(model) : [])));
    const stems = new Set([...priced].map(stem));
    const rows = await almanac.sql('SELECT model FROM benchmark_scores WHERE valid_to IS NULL');
    const joinable = rows.filter(({ model }) => stems.has(stem(model)));
    expect(joinable.length).toBeGreaterThan(500);
    expect(joinable.filter(({ model }) => priced.has(model)).length / joinable.length).toBeGreaterThan(0.9);
  });

  test('no model has its scores under two ids', async () => {
    const rows = await almanac.sql('SELECT DISTINCT model FROM benchmark_scores WHERE valid_to IS NULL');
    // These names are other models at some hosts.
    const ambiguous = ['mistral-large', 'llama-3-8b-instruct'];
    const held = new Set(rows.map(({ model }) => model).filter((id) => !ambiguous.includes(id)));
    const keys = [...book.models.values()].map((model) => idsOf(model).filter((id) => held.has(id)));
    expect(keys.filter(({ length }) => length > 1)).toEqual([]);
  });

  const allOffers = () => [...book.models.values()].flatMap(({ listings }) => listings);

  /** The listings that a catalog decides, at its own price. */
  function decidedBy(catalog) {
    const held = new Map(allOffers().map((offer) => [listingKey(offer), offer]));
    return (listed) => {
      const offer = listed?.input && held.get(listingKey(listed));
      const isOverruled = offer?.disagreements?.some((other) => other.catalog === catalog);
      return offer?.catalog === catalog && !offer.withheld && !isOverruled;
    };
  }

  test('the LiteLLM file has the original’s shape, its keys, and its figures wherever it decides', async () => {
    const original = recorded('litellm/model_prices-2026-07-24.json.gz');
    const { body } = await almanac.get('/api/compat/litellm.json');
    const modelsOf = (file) => Object.values(file).filter((entry) => entry.litellm_provider);
    expect(misfits(modelsOf(body), modelsOf(original))).toEqual([]);
    expect(Object.keys(original).filter((key) => !(key in body))).toEqual([]);
    const decides = decidedBy('litellm');
    const decided = Object.entries(original).filter(([key, entry]) => decides(readLiteLlmEntry(key, entry)));
    expect(decided.length).toBeGreaterThan(1000);
    for (const [key, entry] of decided) {
      const figures = Object.entries(entry).filter(([name, value]) => name.includes('cost') && value !== 0);
      expect(body[key], key).toMatchObject(Object.fromEntries(figures));
    }
  });

  test('the models.dev file has the original’s shape, its keys, and its figures wherever it decides', async () => {
    const original = recorded('models-dev/api-2026-06-13.json.gz');
    const { body } = await almanac.get('/api/compat/models-dev/api.json');
    const hostsOf = (file) => Object.values(file).map((host) => ({ ...host, models: {} }));
    const modelsOf = (file) => Object.values(file).flatMap(({ models }) => Object.values(models));
    expect([...misfits(hostsOf(body), hostsOf(original)), ...misfits(modelsOf(body), modelsOf(original))]).toEqual([]);
    expect(modelsOf(body)).toHaveLength(modelsOf(original).length);
    const decides = decidedBy('modelsdev');
    const decided = Object.entries(original).flatMap(([host, { models }]) =>
      Object.entries(models).flatMap(([id, entry]) =>
        decides(readModelsDevEntry(host, id, entry)) ? [[host, id, entry]] : [],
      ),
    );
    expect(decided.length).toBeGreaterThan(3000);
    for (const [host, id, { cost }] of decided) expect(body[host].models[id].cost, `${host} ${id}`).toMatchObject(cost);
  });

  test('every listing is found by its own id, by its plain spelling, and with the same card in the rate file', async () => {
    const history = new RateHistory((await almanac.get('/api/rates.json')).body);
    for (const offer of allOffers()) {
      const { host, listing } = offer;
      expect(book.find(canonicalModel(listing, host)), listing).toBeDefined();
      if (offer.input === null) continue;
      expect(book.find(`${host}/${listing}`)?.offer, `${host}/${listing}`).toBe(offer);
      if (host !== 'openrouter')
        expect(history.quote(listing, '2026-08-05', host).card, listing).toEqual(cardOf(offer));
    }
  });

  test('scores are the archive’s own', async () => {
    const [model] = (await almanac.ask('model-intelligence?model=anthropic/claude-opus-4-6')).models;
    expect(model.benchmarks_used.swe_bench).toBe(78.72);
  });

  test.each(TASKS)('the top five for %s are capable text models that can be called', async (task) => {
    const { recommendations } = await almanac.ask(`routing?task=${task}`);
    expect(recommendations).toHaveLength(5);
    for (const { model, components } of recommendations) {
      const { kind, retires_on } = book.models.get(model.id).offer;
      expect({ kind, isRetired: (retires_on ?? '9') <= '2026-08-05' }).toEqual({ kind: 'chat', isRetired: false });
      expect(components.quality).toBeGreaterThan(0.4);
    }
  });

  test('a model that its maker has shut down is to be left now', async () => {
    const body = await almanac.ask('model-migration-verdict?model=gemini-3-pro-preview');
    expect(body).toMatchObject({
      verdict: 'MIGRATE_NOW',
      successor: { id: 'gemini-3.1-pro-preview', method: 'announced' },
    });
  });

  test('a plain name goes with its only snapshot', async () => {
    expect((await almanac.ask('model-migration-verdict?model=grok-4')).deprecation.sunsetDate).toBe('2026-05-15');
  });

  test('Lambda’s instance prices become prices per card', async () => {
    const { results } = (await almanac.get('/api/gpu/pricing/cheapest?gpu=H100')).body;
    expect(results).toMatchObject([{ provider: 'lambda', usd_hr: 2.86 }]);
  });
});
