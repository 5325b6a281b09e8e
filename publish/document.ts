import type { FreeContract, ParamsOf, ResponseOf, Samples } from '../schemas/contract.ts';
import type { NoCharge } from '../schemas/outcome.ts';
import type { Data } from '../snapshots/data.ts';
import type { Listing } from './listing.ts';
import type { Site } from './site.ts';

export interface DocumentContext {
  /** Limited to the datasets that the contract declares. */
  data: Data;
  /** For choosing what to show. Files hold times, never ages: the same release must render the same bytes all day. */
  now: Date;
  site: Site;
  listing: Listing;
  samples(): Promise<Samples>;
}

/** One file of an endpoint with path parameters or a selector. */
export interface Variant {
  params: Record<string, string>;
  /** It is final, like a past day: cached for a year, and it outlives its endpoint. With a `version`, it follows late data and repairs. */
  immutable?: boolean;
  /** If given, the file is rendered again only when this changes, or its datasets' past is rewritten. */
  version?: string;
}

export interface Document<Contract extends FreeContract = FreeContract> {
  /** Return `noData(…)` when there is nothing to show; throw `notFound(…)` for an unknown key. */
  render(params: ParamsOf<Contract>, context: DocumentContext): Promise<ResponseOf<Contract> | NoCharge>;
  /** The files to publish beside the default one. For a huge key space list the hot set: the gate serves the rest. */
  variants?(context: DocumentContext): Promise<Variant[]>;
}

export interface BoundDocument extends Document {
  contract: FreeContract;
}

/** Pairs a domain's free contracts with their documents. A contract without one does not compile. */
export function documentsFor<Contracts extends Record<string, FreeContract>>(
  contracts: Contracts,
  documents: { [Name in keyof Contracts]: Document<Contracts[Name]> },
): BoundDocument[] {
  return Object.entries(contracts).map(([name, contract]) => ({ contract, ...(documents[name] as Document) }));
}
