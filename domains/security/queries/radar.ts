import type { Data } from '../../../frame.ts';
import { COHORT } from '../../common/cohort.ts';
import type { RadarRow } from '../contracts/ai.ts';
import { newestFirst } from '../rules/findings.ts';
import { radarRow } from '../rules/package-risk.ts';
import { cohortFindings } from './advisories.ts';
import { kevCatalog } from './kev.ts';
import { kevOnlyFindings } from './kev-only.ts';

/** A row for each package of the cohort, riskiest first. The contract must read `FINDING_READS`. */
export async function radar(data: Data, today: string): Promise<RadarRow[]> {
  const [advisedOf, kevOnlyOf] = [await data.load(cohortFindings), await data.load(kevOnlyFindings)];
  const kev = (await data.load(kevCatalog))?.byId ?? null;
  const rows = COHORT.map((member) =>
    radarRow(member, [...advisedOf(member), ...kevOnlyOf(member)].sort(newestFirst), kev, today),
  );
  return rows.sort((a, b) => b.risk_score - a.risk_score || b.advisories_total - a.advisories_total);
}
