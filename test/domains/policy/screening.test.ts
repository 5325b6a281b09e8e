import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { csvOf } from '../../../domains/common/sample/csv.ts';
import { restrictedParties, SCREENING_LISTS } from '../../../domains/policy/datasets/trade.ts';
import { startAlmanac } from '../../support/almanac.ts';

const PATH = '/compliance/restricted-party?name=';
const EXCERPT = csvOf(
  ['SDN', 'EL', 'DPL'].map((list) => ({ source: `List (${list})`, name: 'Zedland', alt_names: '' })),
);

let almanac;
const screen = async (query) => (await almanac.paid(`/api/premium${PATH}${query}`)).body;
beforeAll(async () => {
  almanac = await startAlmanac({ sample: ['csl'] });
});
afterAll(() => almanac.close());

test.each([
  ['Primernaya LLC', 'match', 1],
  ['José María Mustermann&country=FR', 'match', 1],
  ['Examplia', 'possible_match', 1],
  ['Placeholder Avionics', 'possible_match', 1],
  ['Harmless Bakery', 'no_match', 1],
  ['FSRI&sources=sdn,dpl', 'no_match', 1],
  ['Harmless Bakery&sources=MEU', undefined, 0],
  ['Примерная', undefined, 0],
  ['!!', undefined, 0],
])('%s is %s and costs %i', async (query, verdict, credits) => {
  const body = await screen(query);
  expect([body.verdict, body.billing.credits_charged]).toEqual([verdict, credits]);
});

test('a match names its alias, list and program; the preview names none', async () => {
  const [match] = (await screen('exmar lines&country=pa')).matches;
  expect(match).toMatchObject({ matched_name: 'EXMAR LINES', list: 'SDN', programs: ['SAMPLE'], country_match: true });
  const { body, text } = await almanac.get(`/api/preview${PATH}exmar lines`);
  expect(body.verdict).toBe('match');
  expect(text).not.toContain('EXAMPLIA');
});

test('a gutted list is quarantined, and the last whole one still answers', async () => {
  almanac.serve(/trade\.gov/, EXCERPT);
  expect((await almanac.ingest('csl')).status).toBe('quarantined');
  expect((await screen('FSRI')).verdict).toBe('match');
});

test('an entry that loses its name stays on the list, and one that is gone goes', async () => {
  const list = (...entries) =>
    csvOf(
      entries.map(([name, alt_names = '', programs = 'A']) => ({ source: 'List (SDN)', name, alt_names, programs })),
    );
  const own = await startAlmanac();
  const namesAfter = async (...entries) => {
    own.clock.advance(1000);
    own.serve(/trade\.gov/, list(['Stays'], ...entries));
    await own.ingest('csl');
    return (await own.runner.options.warehouse.data.rows(restrictedParties)).map(({ name }) => name).sort();
  };
  await namesAfter(['Zedland'], ['Gone', '', 'B'], ['Otherland', 'Otherland Trading House']);
  expect(await namesAfter([''], ['', 'Otherland Trading House', 'C'])).toEqual(['Otherland', 'Stays', 'Zedland']);
  expect(await namesAfter()).toEqual(['Stays']);
  await own.close();
});

test('the nonproliferation list is ISN under its new label too, while its entries move and after', async () => {
  const entry = (label, name) => ({ source: `${label} - State Department`, name, alt_names: '' });
  const others = Array.from({ length: 1000 }, (_, index) => entry('ITAR Debarred (DTC)', `Filler ${index}`));
  const list = (moved) =>
    Array.from({ length: 60 }, (_, index) =>
      entry(`Nonproliferation Sanctions (${index < moved ? 'ACN' : 'ISN'})`, index ? `Plant ${index}` : 'Zedland'),
    );
  const own = await startAlmanac();
  // An earlier release had no code for the label, and stored it whole.
  const noCode = vi.spyOn(SCREENING_LISTS, 'find').mockImplementation((fits) => ['DTC'].find(fits));
  own.serve(/trade\.gov/, csvOf([...others, ...list(60)]));
  await own.ingest('csl');
  noCode.mockRestore();
  for (const moved of [0, 10, 60]) {
    own.clock.advance(1000);
    own.serve(/trade\.gov/, csvOf([...others, ...list(moved)]));
    const { status, message } = await own.ingest('csl');
    expect(status, message).toBe('ok');
    const { body } = await own.paid(`/api/premium${PATH}Zedland&sources=ISN`);
    expect(body).toMatchObject({ verdict: 'match', lists_screened: { ISN: 60 } });
  }
  await own.close();
});

test('a large list that loses a fifth is quarantined, though the file loses under a tenth', async () => {
  const list = (code, length) =>
    Array.from({ length }, (_, index) => ({ source: `List (${code})`, name: `${code} ${index}`, alt_names: '' }));
  const last = { source: 'List (EL)', name: 'Zedland', alt_names: '' };
  const own = await startAlmanac();
  const load = (entries) => {
    own.clock.advance(1000);
    own.serve(/trade\.gov/, csvOf([...list('SDN', 2000), ...entries]));
    return own.ingest('csl');
  };
  await load([...list('UVL', 100), ...list('EL', 1000), last]);
  expect(await load([...list('UVL', 100), ...list('EL', 800)])).toMatchObject({
    status: 'quarantined',
    message: expect.stringContaining('800 parties on EL, where 1001 are held'),
  });
  expect((await own.paid(`/api/premium${PATH}Zedland`)).body.verdict).toBe('match');
  expect((await load([...list('UVL', 80), ...list('EL', 950)])).status).toBe('ok');
  await own.close();
});

test('with no list, or only an excerpt, nobody is cleared', async () => {
  const bare = await startAlmanac();
  const ask = async (name) => (await bare.paid(`/api/premium${PATH}${name}`)).body;
  expect(await ask('Anyone')).toMatchObject({ has_data: false, billing: { credits_charged: 0 } });
  bare.serve(/trade\.gov/, EXCERPT);
  await bare.ingest('csl');
  expect(await ask('Anyone')).toMatchObject({ has_data: false, no_charge_reason: 'known_data_defect' });
  expect((await ask('Zedland')).verdict).toBe('match');
  bare.serve(/trade\.gov/, EXCERPT.replaceAll('Zedland', 'Otherland'));
  await bare.ingest('csl');
  expect((await ask('Zedland')).verdict).toBeUndefined();
  await bare.close();
});
