import { expect, onTestFinished, test } from 'vitest';
import { Served } from '../../../demo/world.ts';
import { startAlmanac } from '../../support/almanac.ts';

test('a day whose capture holds nothing is not sold, and does not count towards three datasets', async () => {
  const almanac = await startAlmanac({ now: '2026-06-12T18:00:00.000Z', env: { ALMANAC_DOMAINS: 'briefs' } });
  onTestFinished(() => almanac.close());
  await almanac.ingest('modelsdev');
  // Only an incident list is read: no page says how it stands.
  almanac.serve(/^(?!.*openai.*summary)/, new Served('Gone', 404));
  almanac.serve(/openai.*summary/, 'not JSON');
  almanac.serve(/openai.*incidents/, { incidents: [] });
  await almanac.ingest('status-pages');

  const status = await almanac.ask('time-machine/status?date=2026-06-12');
  expect(status.billing).toMatchObject({ credits_charged: 0, no_charge_reason: 'empty_result' });
  expect(await almanac.ask('time-machine/all?date=2026-06-12')).toMatchObject({
    coverage: { pricing: true, models: true, status: false },
    billing: { credits_charged: 0 },
  });
});
