import { z } from 'zod';
import { parseReply } from '../../../../frame.ts';
import { impactOf, instant, type Reading, stateOf } from '../reading.ts';

const incident = z.object({
  id: z.string(),
  name: z.string(),
  started: instant,
  status: z.string(),
  impact: z.string().nullish(),
  url: z.string().nullish(),
});
const summary = z.object({ page: z.object({ status: z.string() }), activeIncidents: z.array(incident).nullish() });

export function readInstatus(reply: unknown): Reading {
  const { page, activeIncidents } = parseReply(summary, reply);
  const headline = stateOf(page.status);
  if (headline === 'unknown') throw new Error(`the page's status "${page.status}" is not one we know`);
  const incidents = (activeIncidents ?? []).map((row) => ({
    id: row.id,
    title: row.name,
    url: row.url,
    impact: impactOf(row.impact),
    is_monitoring: row.status === 'MONITORING',
    started_at: row.started,
    resolved_at: null,
  }));
  return { headline, incidents, listsAllOpen: true };
}
