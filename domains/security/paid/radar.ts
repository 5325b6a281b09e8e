import type { Handler } from '../../../frame.ts';
import { countBy, dayOf, nearMatches, noData, withRanks } from '../../../frame.ts';
import { COHORT } from '../../common/cohort.ts';
import type * as contracts from '../contracts/ai.ts';
import { waivedWithoutKev } from '../queries/audit.ts';
import { radar } from '../queries/radar.ts';
import { looseName } from '../rules/loose-name.ts';
import { RADAR_DAYS } from '../rules/package-risk.ts';

export const securityRadar: Handler<typeof contracts.securityRadar> = async (params, { data, now }) => {
  const { ecosystem, category, package: wanted, min_risk_score } = params;
  const named = (await radar(data, dayOf(now))).filter(
    (row) => !wanted || looseName(row.package) === looseName(wanted),
  );
  if (wanted && named.length === 0) {
    const did_you_mean = nearMatches(wanted.toLowerCase(), new Set(COHORT.map(({ name }) => name)));
    const hint = 'This package is outside the AI cohort. /api/premium/security/package-verdict covers any package.';
    return noData(hint, { did_you_mean }, 'out_of_coverage');
  }
  const packages = named
    .filter((row) => (!ecosystem || row.ecosystem === ecosystem) && (!category || row.category === category))
    .filter(({ risk_score }) => risk_score >= min_risk_score);
  if (packages.length === 0) return noData('No package of the AI cohort matches these filters.');
  const by_band = countBy(packages, ({ risk_band }) => risk_band);
  const ranked = withRanks(packages, ({ risk_score }) => risk_score);
  const window = { days: RADAR_DAYS, to: dayOf(now) };
  const answer = { window, count: packages.length, by_band, packages: ranked, method: 'heuristic' as const };
  return waivedWithoutKev(data, answer, true);
};
