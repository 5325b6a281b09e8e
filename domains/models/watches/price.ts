import type { z } from 'zod';
import { noData, percentChange, type WatchKind } from '../../../frame.ts';
import { crosses } from '../../common/crosses.ts';
import { price } from '../contracts/watch-specs.ts';
import { offers } from '../datasets/prices.ts';
import { isPriced, priceBook } from '../queries/price-book.ts';

type Prices = Record<'input' | 'output' | 'blended', number>;

/** The `detail` of a `price.changed`. */
export interface PriceDetail {
  host: string;
  listing: string;
  is_default: boolean;
  /** A spelling of the model that stands for this offer. */
  default_of?: string;
  from: Prices;
  to: Prices;
}

export const PRICE_FIELDS = { inputPrice: 'input', outputPrice: 'output', blended: 'blended' } as const;
const DIRECTIONS = { lt: 'down', gt: 'up', changes: 'any' } as const;

export const priceWatch: WatchKind<z.output<typeof price>> = {
  type: 'price',
  about: 'a price',
  spec: price,
  reads: [offers],
  async target(spec, data) {
    const book = await data.load(priceBook);
    const match = book.find(spec.model);
    if (!match || !isPriced(match.offer)) {
      const suggested = { did_you_mean: book.suggest(spec.model) };
      return noData(`No token price is held for ${spec.model}.`, suggested, 'out_of_coverage');
    }
    const { model, offer, standsIn } = match;
    if (standsIn) {
      const nearest = `${offer.host}/${offer.listing}`;
      const hint = `No catalog lists ${spec.model}, so a change of its price would not be seen. The nearest listing is ${nearest}.`;
      return noData(hint, { did_you_mean: [nearest] }, 'out_of_coverage');
    }
    return { subject: model.id, offer: offer === model.offer ? null : `${offer.host} ${offer.listing}` };
  },
  onChange: {
    type: 'price.changed',
    // A watch may have been set under an id that has since become a spelling.
    keysOf({ subject, detail }) {
      const { host, listing, is_default, default_of } = detail as unknown as PriceDetail;
      return [`${host} ${listing}`, ...(is_default ? [subject] : []), ...(default_of ? [default_of] : [])];
    },
    match({ type, field, op, threshold }, change) {
      const detail = change.detail as unknown as PriceDetail;
      const [from, to] = [detail.from[PRICE_FIELDS[field]], detail.to[PRICE_FIELDS[field]]];
      if (!crosses(DIRECTIONS[op], from, to, threshold)) return undefined;
      const subject = { provider: change.provider, model: change.subject, host: detail.host };
      return {
        type,
        ...subject,
        op,
        field,
        threshold: threshold ?? null,
        from,
        to,
        delta_pct: percentChange(from, to),
      };
    },
  },
};
