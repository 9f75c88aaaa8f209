package io.mrspec.core.record;

/**
 * Marks a reducer whose keys and values print as cells with tabs between, each as {@link
 * Printable#printCell} writes it. A job that is given another separator then gets it between all
 * the cells, with the quotes that it needs.
 */
public interface WritesCells {
  /** The same, for a reducer that leaves a text with no tab as it is, even if it has quotes. */
  interface QuotingOnlyTabs extends WritesCells {}
}
