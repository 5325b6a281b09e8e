import type { Handler } from '../../../frame.ts';
import { dateRange, nearMatches, noData } from '../../../frame.ts';
import { providerId } from '../../common/providers.ts';
import type * as contracts from '../contracts/endpoints.ts';
import { IMPACTS } from '../contracts/endpoints.ts';
import { actionCardList, NO_CARDS } from '../queries/action-cards.ts';
import { attentionIn } from '../queries/attention.ts';
import { NO_VELOCITY, velocityLists } from '../queries/velocity.ts';
import { MENTIONED_PROVIDERS } from '../rules/provider-mentions.ts';

export const actionCards: Handler<typeof contracts.actionCards> = async (params, { data }) => {
  const { capability, urgency, min_cost_impact, min_security_impact, query } = params;
  const all = await data.load(actionCardList);
  const cards = all
    .filter((card) => (!capability || card.capability === capability) && (!urgency || card.urgency === urgency))
    .filter((card) => IMPACTS.indexOf(card.cost_impact) >= IMPACTS.indexOf(min_cost_impact))
    .filter((card) => IMPACTS.indexOf(card.security_impact) >= IMPACTS.indexOf(min_security_impact))
    .filter((card) => !query || card.title.toLowerCase().includes(query) || card.providers.includes(query));
  if (cards.length === 0) return noData(all.length > 0 ? 'No card matches these filters.' : NO_CARDS);
  return { method: 'heuristic', count: cards.length, cards };
};

export const attentionSeries: Handler<typeof contracts.attentionSeries> = async (params, { data, now }) => {
  const provider = params.provider ? providerId(params.provider) : null;
  if (provider && !MENTIONED_PROVIDERS.includes(provider)) {
    const hint = `Attention is measured for ${MENTIONED_PROVIDERS.join(', ')}.`;
    return noData(hint, { did_you_mean: nearMatches(provider, MENTIONED_PROVIDERS) }, 'out_of_coverage');
  }
  const series = await attentionIn(data, dateRange(params, now));
  if (!series.points.some(({ has_data }) => has_data)) {
    return noData('No feed was polled on any of these days.', { range: series.range });
  }
  const points = series.points.map((point) => ({
    ...point,
    providers: point.providers.filter((row) => !provider || row.provider === provider),
  }));
  if (!points.some(({ providers }) => providers.some(({ score }) => score > 0))) {
    return noData(`No article or repository of these days names ${provider ?? 'a provider'}.`, { range: series.range });
  }
  return { ...series, provider, points };
};

export const aiVelocity: Handler<typeof contracts.aiVelocity> = async (params, { data }) => {
  const { pipeline, language, min_traction, cross_only } = params;
  const all = await data.load(velocityLists);
  if (all.models.length + all.repos.length === 0) return noData(NO_VELOCITY);
  const passes = (row: { traction_score: number; on_both: boolean }): boolean =>
    row.traction_score >= min_traction && (row.on_both || !cross_only);
  // A filter for one list alone asks for that list alone.
  const models = all.models.filter((row) => passes(row) && (pipeline ? row.pipeline === pipeline : !language));
  const repos = all.repos.filter(
    (row) => passes(row) && (language ? row.language?.toLowerCase() === language : !pipeline),
  );
  if (models.length + repos.length === 0) return noData('Nothing matches these filters.');
  return { ...all, models, repos };
};
