package io.mrspec.jobs.sort;

import io.mrspec.core.row.Tuple;

/** A whole row as a key. Sequence files name it as their key class, so it must keep its name. */
public final class SortKey extends Tuple {}
